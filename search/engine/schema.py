"""What the index holds of each document. The text itself stays in the database."""

from datetime import date
from hashlib import blake2b

import tantivy

from search.engine.store import Layout
from search.engine.words import fold
from search.text.markup import stretches
from search.text.shown import Shown, collapse

# A word, or one other character with the spaces around it: "a, b" and "a ,b" differ.
EXACT_TOKENS = tantivy.TextAnalyzerBuilder(
    tantivy.Tokenizer.regex(r"[\p{L}\p{N}]+| ?[^\p{L}\p{N} ] ?")
).build()

SCHEMA = (
    tantivy.SchemaBuilder()
    .add_unsigned_field("number", fast=True)
    .add_unsigned_field("story", fast=True)
    .add_unsigned_field("day", fast=True)
    .add_text_field("docid", tokenizer_name="raw", index_option="basic")
    .add_text_field("genre", tokenizer_name="raw", index_option="basic")
    .add_text_field("words", tokenizer_name="whitespace")
    .add_text_field("exact", tokenizer_name="exact")
    .build()
)
LAYOUT = Layout(SCHEMA, {"exact": EXACT_TOKENS})

# Shorter bodies, such as "Story withdrawn", say too little to call two documents one story.
_MIN_STORY = 40


def entry(
    number: int, docid: str, raw: str, title: str = "", genre: str = "", day: date | None = None
) -> tantivy.Document:
    """`number` is the caller's key for the document, and is what a search returns."""
    parts = stretches(raw)
    body = Shown.of(raw, [part for part in parts if part.kind == "paragraph"]).text
    text = collapse(Shown.of(raw, parts).text)
    document = tantivy.Document()
    document.add_unsigned("number", number)
    document.add_unsigned("story", _story(body) or _story(f"{title} {text}", 0))
    document.add_text("docid", docid)
    document.add_text("genre", genre.casefold())
    if day:
        document.add_unsigned("day", day.toordinal())
    for value in (collapse(Shown.of(title).text), text) if title else (text,):
        document.add_text("words", fold(value))
        document.add_text("exact", value)
    return document


def _story(text: str, shortest: int = _MIN_STORY) -> int:
    """The same for copies of a story, whatever their wrapping, case and punctuation."""
    letters = fold(text).encode().translate(None, b" ")
    if len(letters) < shortest:
        return 0
    return int.from_bytes(blake2b(letters, digest_size=7).digest())
