"""The entity linking track's files: queries, gold links and system runs."""

from typing import NamedTuple

NIL = "NIL"


class GoldLink(NamedTuple):
    """`link` is a KB id, or NIL followed by a cluster's number."""

    query: str
    link: str
    entity_type: str = ""
    genre: str = ""
    web_search: bool = False

    @property
    def is_nil(self) -> bool:
        return is_nil(self.link)


def is_nil(link: str) -> bool:
    return link.startswith(NIL)


def same_link(first: str, second: str) -> bool:
    """Any NIL matches any NIL: its number only names a cluster."""
    return first == second or (is_nil(first) and is_nil(second))
