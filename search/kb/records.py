"""What a knowledge base file holds, whatever its format."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import orjson

ENTITY_TYPES = ("PER", "ORG", "GPE")
UNKNOWN_TYPE = "UKN"
MAX_ID_LENGTH = 200

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class Fact(NamedTuple):
    """An infobox field. Each link is its text and the id of the entry it points at, or ""."""

    field: str
    text: str
    links: Sequence[Sequence[str]] = ()


class Entry(NamedTuple):
    node_id: str
    name: str
    entity_type: str = UNKNOWN_TYPE
    infobox: str = ""
    aliases: Sequence[str] = ()
    facts: Sequence[Fact] = ()
    wiki_text: str = ""


def dump_facts(facts: Sequence[Fact]) -> str:
    return orjson.dumps(facts, default=tuple).decode()


def load_facts(text: str) -> list[Fact]:
    return [Fact(*fact) for fact in orjson.loads(text)]


def field_key(field: str) -> str:
    """Infoboxes spell one field as `birth_place`, `birthplace` and `Birth place`."""
    return _NOT_ALPHANUMERIC.sub("", field).lower()
