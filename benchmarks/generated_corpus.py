"""A corpus of any size, remixed from a real one.

Each document is a real story with one paragraph swapped for another story's and an invented name,
so that the vocabulary keeps growing and only a few stories are copies, as in a real newswire.
"""

import html
import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from xopen import xopen

from search.corpus.formats import read_documents
from search.text import reading_view

_PER_FILE = 100_000
_COPIES = 0.02
_SYLLABLES = [first + vowel for first in "bdfgklmnprstvz" for vowel in "aeiou"]


def write_corpus(real: Path, folder: Path, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    documents = _documents(_stories(real), count)
    for first in range(0, count, _PER_FILE):
        with xopen(folder / f"{first:08}.sgm.gz", "wt", compresslevel=1, threads=0) as file:
            file.writelines(islice(documents, _PER_FILE))


def _stories(real: Path) -> list[tuple[str, list[str]]]:
    """Each story's headline and paragraphs, as markup."""
    stories = []
    for record in read_documents([real]):
        texts = [
            (block.kind, html.escape("".join(run.text for run in block.runs), quote=False))
            for block in reading_view(record.raw).blocks
        ]
        headline = dict(texts).get("headline", html.escape(record.title))
        if paragraphs := [f"<P>\n{text}\n</P>\n" for kind, text in texts if kind == "paragraph"]:
            stories.append((headline, paragraphs))
    return stories


def _documents(stories: list[tuple[str, list[str]]], count: int) -> Iterator[str]:
    chance = random.Random(1)
    body = ""
    for number in range(count):
        if not body or chance.random() > _COPIES:
            headline, original = chance.choice(stories)
            paragraphs = original.copy()
            paragraphs[chance.randrange(len(paragraphs))] = chance.choice(chance.choice(stories)[1])
            name = "".join(chance.choices(_SYLLABLES, k=chance.randint(2, 4))).title()
            text = "".join([*paragraphs, f"<P>\nReporting by {name}.\n</P>\n"])
            body = f"<HEADLINE>\n{headline}\n</HEADLINE>\n<TEXT>\n{text}</TEXT>\n"
        day = date(2007, 1, 1) + timedelta(days=number * 1460 // count)
        yield f'<DOC id="GEN_ENG_{day:%Y%m%d}.{number:07}" type="story">\n{body}</DOC>\n'
