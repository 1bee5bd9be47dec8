"""What a name tagger is."""

from typing import NamedTuple, Protocol


class Mention(NamedTuple):
    """`text[start:end]` is a name. `entity_type` is PER, ORG, GPE, or "" if nothing shows which."""

    start: int
    end: int
    entity_type: str = ""


class Tagger(Protocol):
    description: str

    def tag(self, text: str) -> list[Mention]:
        """The names in a document's visible text, in order."""
