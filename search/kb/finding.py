"""Looking entries up, by id or by any of their names."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from core.faults import Missing, Refused
from search.kb.indexing import kb_store
from search.kb.models import Entity, KnowledgeBase

if TYPE_CHECKING:
    from tantivy import Searcher


class Candidate(NamedTuple):
    """`how` and `spelled` say why the entry matches, as in `search.kb.index.Match`."""

    entity: Entity
    how: str
    spelled: str


def search_kb(
    kb: KnowledgeBase, name: str, context: Sequence[str] = (), limit: int = 9
) -> list[Candidate]:
    """By name, alias, acronym, misspelling or id. Names from the document help to rank."""
    from search.kb.index import find

    searcher = kb_searcher(kb)
    matches = find(searcher, name, context, limit) if searcher else []
    entities = entities_by_id(kb, [match.node_id for match in matches])
    return [Candidate(entities[node], *why) for node, *why in matches if node in entities]


def kb_searcher(kb: KnowledgeBase) -> "Searcher | None":
    """None for an empty knowledge base. A lost index must not pass for one: all would be NIL."""
    searcher = kb_store(kb).searcher()
    if searcher is None and kb.entities.exists():
        raise Refused(
            f"The index of knowledge base {kb.name} is missing. Unless an import is under way, "
            "run: keywright rebuild_index"
        )
    return searcher


def entities_by_id(kb: KnowledgeBase | int, node_ids: Iterable[str]) -> dict[str, Entity]:
    """Ids that the knowledge base lacks are left out."""
    return {e.node_id: e for e in Entity.objects.filter(kb=kb, node_id__in=set(node_ids))}


def get_entity(kb: KnowledgeBase | int, node_id: str) -> Entity:
    if entity := entities_by_id(kb, [node_id]).get(node_id):
        return entity
    raise Missing(f"The knowledge base has no entry {node_id}.")
