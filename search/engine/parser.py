"""The query language. Whoosh finds the clauses and arranges them by brackets and operators.

Whoosh drops what it cannot place, so its tokens are checked first: a slip gets a message instead
of other results.
"""

import re
from collections.abc import Iterator
from typing import Any

from whoosh.qparser import GroupPlugin, OperatorsPlugin, QueryParser, TaggingPlugin, syntax

from search.engine.clauses import CLAUSE, MAX_LENGTH, read_clause
from search.engine.query import All, AnyOf, BadQuery, Exact, Not, Query
from search.text.shown import collapse

MAX_CLAUSES = 100
MAX_NESTING = 10

_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_OPEN, _CLOSE = GroupPlugin.OpenBracket, GroupPlugin.CloseBracket


class _Clause(syntax.SyntaxNode):
    def __init__(self, meaning: Query | None) -> None:
        self.meaning = meaning


class _Clauses(TaggingPlugin):
    expr = CLAUSE
    priority = 200

    def create(self, parser: QueryParser, match: re.Match[str]) -> _Clause:
        return _Clause(read_clause(match))


def _operator(word: str) -> str:
    return rf'{word}(?![^\s()"“])'


_PARSER = QueryParser(
    "text",
    None,
    plugins=[
        _Clauses(),
        GroupPlugin(),
        OperatorsPlugin(
            And=_operator("AND"),
            Or=_operator("OR"),
            Not=_operator("NOT") + r'|-(?=[\w("“])',
            AndNot=None,
            AndMaybe=None,
            Require=None,
        ),
    ],
)


def parse(text: str, exact: bool = False) -> Query:
    if len(text) > MAX_LENGTH:
        raise BadQuery(text, MAX_LENGTH, f"A query can have up to {MAX_LENGTH:,} characters")
    if unreadable := _UNREADABLE.search(text):
        raise BadQuery("", unreadable.start(), "This character is not text")
    if not text.strip():
        raise BadQuery(text, 0, "Type something to search for")
    if exact:
        return Exact(collapse(text))
    tokens = [token for token in _PARSER.tag(text) if not _is_blank(token)]
    _check(text, tokens)
    return _meaning(_PARSER.filterize(syntax.AndGroup(list(_cancel_double_negation(tokens)))))


def _is_blank(token: Any) -> bool:
    return token.meaning is None if isinstance(token, _Clause) else token.is_ws()


def _check(text: str, tokens: list[Any]) -> None:
    if not tokens:
        raise BadQuery(text, 0, "There are no words here. Use exact search for punctuation")
    clauses = [token for token in tokens if isinstance(token, _Clause)]
    if len(clauses) > MAX_CLAUSES:
        cause = f"A query can have up to {MAX_CLAUSES} words and phrases"
        raise BadQuery(text, clauses[MAX_CLAUSES].startchar, cause)
    brackets: list[int] = []
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        place, typed = token.startchar, text[token.startchar : token.endchar]
        if isinstance(token, _OPEN):
            brackets.append(place)
            if len(brackets) > MAX_NESTING:
                raise BadQuery(text, place, f"Brackets can be up to {MAX_NESTING} deep")
            if isinstance(after, _CLOSE):
                raise BadQuery(text, place, "These brackets hold no words")
        elif isinstance(token, _CLOSE):
            if not brackets:
                raise BadQuery(text, place, "This bracket was never opened")
            brackets.pop()
        elif isinstance(token, syntax.Operator):
            if isinstance(token, syntax.InfixOperator) and not isinstance(before, _Clause | _CLOSE):
                raise BadQuery(text, place, f"{typed} needs a word before it")
            if not isinstance(after, _Clause | _OPEN | syntax.PrefixOperator):
                raise BadQuery(text, place, f"{typed} needs a word after it")
    if brackets:
        raise BadQuery(text, brackets[-1], "This bracket is never closed")


def _cancel_double_negation(tokens: list[Any]) -> Iterator[Any]:
    """Whoosh would read `NOT NOT a` as a negation of nothing."""
    pending = None
    for token in tokens:
        if isinstance(token, syntax.PrefixOperator):
            pending = token if pending is None else None
            continue
        if pending is not None:
            yield pending
        pending = None
        yield token


def _meaning(node: Any) -> Query:
    if isinstance(node, _Clause):
        assert node.meaning is not None
        return node.meaning
    parts = tuple(map(_meaning, node))
    if isinstance(node, syntax.NotGroup):
        return Not(parts[0])
    if len(parts) == 1:
        return parts[0]
    return AnyOf(parts) if isinstance(node, syntax.OrGroup) else All(parts)
