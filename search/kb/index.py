"""The index of a knowledge base's names, and the queries on it. Plain Python, with no Django."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import tantivy
from rapidfuzz.distance import OSA
from tantivy import Occur, Query

from search.engine.store import Layout
from search.kb.records import Entry
from search.kb.spelling import (
    MAX_NAME_LENGTH,
    aliases_in,
    bare_name,
    initials,
    looks_like_acronym,
    name_key,
    typos_allowed,
)

MAX_CONTEXT_WORDS = 40
_MAX_QUERY_WORDS = 12
_CONTEXT_CHARACTERS = 600
# A shared rare word adds about 10, so the document can lift a partial match over an exact one.
_CONTEXT_WEIGHT = 1.5
# A tenfold rise in the links to an entry adds about 2% to its score.
_FAME_WEIGHT = 0.008


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
    for whole in ("name", "alias", "initials"):
        builder.add_text_field(whole, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("words", tokenizer_name="whitespace")
    builder.add_text_field("context", tokenizer_name="context", index_option="freq")
    builder.add_bytes_field("spellings", stored=True)
    builder.add_float_field("fame", fast=True)
    return builder.build()


_SCHEMA = _schema()
_CONTEXT = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    .filter(tantivy.Filter.lowercase())
    .filter(tantivy.Filter.ascii_fold())
    .build()
)
LAYOUT = Layout(_SCHEMA, {"context": _CONTEXT})


class Match(NamedTuple):
    """`how` is id, name, alias, acronym, spelling or words; `spelled` is the form that matched."""

    node_id: str
    how: str
    spelled: str


def indexed(entry: Entry, link_texts: Iterable[str], links: int) -> tantivy.Document:
    """`link_texts` are what other entries call this one, and `links` counts those that do.

    Wiki text is left out, so that a campaign which hides it is not ranked by it either.
    """
    bare = bare_name(entry.name, entry.entity_type)
    names = {name_key(name): name for name in dict.fromkeys([entry.name, bare])}
    others = {*entry.aliases, *aliases_in(entry.facts), *link_texts} - {entry.name, bare}
    aliases = {key: alias for alias in sorted(others) if (key := name_key(alias)) not in names}
    document = tantivy.Document()
    document.add_text("id", entry.node_id)
    for field, spellings in (("name", names), ("alias", aliases)):
        for key in spellings:
            document.add_text(field, key)
    for key in {name_key(bare), *aliases}:
        document.add_text("words", key)
        for form in initials(key):
            document.add_text("initials", form)
    facts = " ".join([fact.text for fact in entry.facts])
    document.add_text("context", f"{entry.name} {facts[:_CONTEXT_CHARACTERS]}")
    document.add_bytes("spellings", "\0".join([entry.name, bare, *aliases.values()]).encode())
    document.add_float("fame", _FAME_WEIGHT * links.bit_length())
    return document


def find(searcher: tantivy.Searcher, name: str, context: Sequence[str], limit: int) -> list[Match]:
    """The entries that a name may mean, best first. `context` is other names from its document."""
    name = name.strip()[:MAX_NAME_LENGTH]
    key = name_key(name)
    if not key or limit < 1:
        return []
    own = set(_CONTEXT.analyze(name))
    around = [
        word for word in dict.fromkeys(_CONTEXT.analyze(" ".join(context))) if word not in own
    ]
    hints = _any([_term("context", word, "freq") for word in around[:MAX_CONTEXT_WORDS]])
    found: dict[str, Match] = {}
    for routes in (_close_routes, _loose_routes):
        query = Query.boolean_query(
            [
                (Occur.Must, Query.disjunction_max_query(routes(name, key))),
                (Occur.Should, Query.boost_query(hints, _CONTEXT_WEIGHT)),
            ]
        )
        for _, address in searcher.search(query, limit, count=False, weight_by_field="fame").hits:
            match = _explain(searcher.doc(address), name, key)
            found.setdefault(match.node_id, match)
        if len(found) >= limit:
            break
    return list(found.values())[:limit]


def count_containing(searcher: tantivy.Searcher, name: str) -> int:
    """How many entries hold this name in their own name or in an alias."""
    words: list[str | tuple[int, str]] = [*name_key(name).split()]
    if len(words) < 2:
        return searcher.doc_freq("words", words[0]) if words else 0
    result = searcher.search(Query.phrase_query(_SCHEMA, "words", words), 1)
    return result.count  # type: ignore[attr-defined]


def respelled(searcher: tantivy.Searcher, name: str) -> str:
    """An entry's name that is one slip of the pen away, or ""."""
    key = name_key(name)
    hits = searcher.search(_near("name", key, 1), 1, count=False, weight_by_field="fame").hits
    return _explain(searcher.doc(hits[0][1]), name, key).spelled if hits else ""


def _close_routes(name: str, key: str) -> list[Query]:
    words = _all([_term("words", word, "freq") for word in key.split()[:_MAX_QUERY_WORDS]])
    routes = [
        _worth(1000, _term("id", name)),
        _worth(100, _term("name", key)),
        _worth(95, _term("alias", key)),
        _worth(85 if looks_like_acronym(name) else 55, _term("initials", key.replace(" ", ""))),
        # The second part prefers the shorter of two names that hold every word.
        _all([_worth(70, words), Query.boost_query(words, 0.3)]),
    ]
    if looks_like_acronym(name):
        return [*routes, _worth(60, _starting("initials", key))] if len(key) > 2 else routes
    for typos in range(1, typos_allowed(key) + 1):
        routes += [_worth(80 - 15 * typos, _near(f, key, typos)) for f in ("name", "alias")]
    return routes


def _loose_routes(name: str, key: str) -> list[Query]:
    """Every word misspelt or cut short, as in `J Smyth`; failing that, most of the words."""
    words = key.split()[:_MAX_QUERY_WORDS]
    exact = [_term("words", word, "freq") for word in words]
    roughly = [
        _any([_near("words", word, min(typos_allowed(word), 1)), _starting("words", word)])
        for word in words
    ]
    most = Query.boolean_query([(Occur.Should, term) for term in exact], len(words) // 2 + 1)
    return [_any([_worth(40, _all(roughly)), most]), _worth(10, _term("name", words[-1]))]


def _explain(document: tantivy.Document, name: str, key: str) -> Match:
    node_id, spellings = document["id"][0], document["spellings"][0].decode().split("\0")
    if node_id == name:
        return Match(node_id, "id", node_id)
    keys = [name_key(spelling) for spelling in spellings]
    if key in keys:
        position = keys.index(key)
        return Match(node_id, "name" if position < 2 else "alias", spellings[position])
    for spelling, other in zip(spellings, keys, strict=True):
        if set(key.split()) <= set(other.split()):
            return Match(node_id, "words", spelling)
    for spelling, other in zip(spellings, keys, strict=True):
        if any(form.startswith(key.replace(" ", "")) for form in initials(other)):
            return Match(node_id, "acronym", spelling)
    distance, nearest = min((OSA.distance(key, other), at) for at, other in enumerate(keys))
    return Match(node_id, "spelling" if distance <= 2 else "words", spellings[nearest])


def _term(field: str, text: str, index_option: str = "basic") -> Query:
    return Query.term_query(_SCHEMA, field, text, index_option)


def _near(field: str, text: str, typos: int) -> Query:
    return Query.fuzzy_term_query(_SCHEMA, field, text, typos)


def _starting(field: str, text: str) -> Query:
    return Query.fuzzy_term_query(_SCHEMA, field, text, 0, prefix=True)


def _worth(score: float, query: Query) -> Query:
    return Query.const_score_query(query, score)


def _all(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
