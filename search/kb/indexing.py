"""Building a knowledge base's index from its stored entries."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import orjson
from django.db.models import QuerySet

from core.progress import Progress, silent
from search.holdings import index_folder, index_lock
from search.kb.models import Entity, KnowledgeBase
from search.kb.records import Entry, load_facts
from search.kb.spelling import MAX_NAME_LENGTH

if TYPE_CHECKING:
    from search.engine.store import IndexStore

# One link's text is often no name at all ("here", "1998"). Two entries that agree are evidence.
_MIN_LINKS_FOR_ALIAS = 2
_MAX_LINK_ALIASES = 20
_ROWS_PER_QUERY = 2_000


def kb_store(kb: KnowledgeBase) -> "IndexStore":
    from search.engine.store import IndexStore
    from search.kb.index import LAYOUT

    return IndexStore(index_folder(kb), LAYOUT)


def rebuild_kb_index(kb: KnowledgeBase, progress: Progress = silent) -> int:
    """Searches go on in the old index meanwhile. Returns the number of entries.

    The whole index is built each time, because one new entry's links change what others are called.
    """
    from search.kb.index import indexed

    with index_lock(kb), kb_store(kb).writing(replace=True) as writer:
        total = kb.entities.count()
        links, link_texts = _inbound_links(kb, total, progress)
        columns = ("name", "entity_type", "aliases_json", "facts_json")
        for done, (node_id, name, kind, aliases, facts) in enumerate(
            stream_entities(kb.entities.all(), *columns)
        ):
            entry = Entry(node_id, name, kind, "", orjson.loads(aliases), load_facts(facts))
            writer.add_document(indexed(entry, link_texts.get(node_id, ()), links[node_id]))
            if done % _ROWS_PER_QUERY == 0:
                progress(done, total, "Indexing names")
    return total


def _inbound_links(
    kb: KnowledgeBase, total: int, progress: Progress
) -> tuple[Counter[str], dict[str, list[str]]]:
    """How many links point at each entry, and what they call it."""
    uses: Counter[tuple[str, str]] = Counter()
    for done, (_, facts) in enumerate(stream_entities(kb.entities.all(), "facts_json")):
        uses.update({(to, text) for fact in orjson.loads(facts) for text, to in fact[2] if to})
        if done % _ROWS_PER_QUERY == 0:
            progress(done, total, "Counting links")
    links: Counter[str] = Counter()
    texts: dict[str, list[str]] = defaultdict(list)
    for (target, text), count in uses.most_common():
        links[target] += count
        is_name = count >= _MIN_LINKS_FOR_ALIAS and 1 < len(text) <= MAX_NAME_LENGTH
        if is_name and len(texts[target]) < _MAX_LINK_ALIASES:
            texts[target].append(text)
    return links, texts


def stream_entities(entities: QuerySet[Entity], *columns: str) -> Iterator[tuple[Any, ...]]:
    """Each entity's id and `columns`, with no cursor left open between batches."""
    ordered, after = entities.order_by("node_id").values_list("node_id", *columns), ""
    while rows := list(ordered.filter(node_id__gt=after)[:_ROWS_PER_QUERY]):
        yield from rows
        after = rows[-1][0]
