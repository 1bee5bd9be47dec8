"""What the linking desk shows. It holds nothing of any other annotator's work."""

from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz

from annotator.campaigns.models import Campaign, Query
from annotator.kbp.links import NIL
from annotator.kits.models import Kit
from annotator.known.entries import EntryRow, find_entries
from annotator.links.groups import mention_spans, namesakes
from annotator.links.models import Link
from search.corpus.documents import DocumentView, document_view, raw_texts
from search.kb.finding import entities_by_id
from search.kb.spelling import initials, name_key
from search.names.context import Snippet, names_around, snippet_at
from search.text import Shown, Span

SNIPPET_REACH = 60
MAX_OTHER_GROUPS = 4
MIN_NAME_LIKENESS = 80


@dataclass(frozen=True)
class MentionRow:
    """`link` is empty until one is chosen. `version` is what the next write `replaces`."""

    query: str
    docid: str
    snippet: Snippet
    link: str = ""
    entry_name: str = ""
    cluster: str = ""
    entity_type: str = ""
    web_search: bool = False
    version: str = ""


def mention_rows(kit: Kit) -> list[MentionRow]:
    return _rows(kit.campaign, list(namesakes(kit.query)), kit.links.filter(current=True))


def _rows(campaign: Campaign, queries: list[Query], links: Iterable[Link]) -> list[MentionRow]:
    texts = raw_texts(campaign.corpus_id, [query.docid for query in queries])
    by_query = {link.query_id: link for link in links}
    entities = entities_by_id(campaign.kb_id, [link.link for link in by_query.values()])

    def row(query: Query) -> MentionRow:
        snippet = Snippet("", query.name, "")
        if (raw := texts.get(query.docid)) and (spans := mention_spans(query, raw)):
            snippet = snippet_at(raw, spans[0], SNIPPET_REACH)
        link = by_query.get(query.pk) or Link()
        entry_name = entities[link.link].name if link.link in entities else ""
        chosen = (link.link, entry_name, link.cluster, link.entity_type, link.web_search, link.key)
        return MentionRow(query.code, query.docid, snippet, *chosen)

    return [row(query) for query in queries]


@dataclass(frozen=True)
class Candidates:
    """`groups` has a mention from each NIL cluster of a like name in your other kits."""

    entries: list[EntryRow]
    groups: list[MentionRow]


@dataclass(frozen=True)
class MentionView:
    """`document` is None when the corpus lacks it."""

    document: DocumentView | None
    spans: list[Span]
    candidates: Candidates


def mention_view(kit: Kit, code: str, name: str = "") -> MentionView:
    """The candidates are for `name`, if one is given, and else for the query's own."""
    query = namesakes(kit.query).get(code=code)
    document = kit.campaign.corpus.documents.filter(docid=query.docid).first()
    spans, context = [], []
    if document:
        spans, shown = mention_spans(query, document.raw), Shown.of(document.raw)
        context = names_around(shown.text, shown.to_shown(*spans[0])[0] if spans else 0)
    name = name or query.name
    candidates = Candidates(find_entries(kit.campaign, name, context), _other_groups(kit, name))
    return MentionView(document_view(document) if document else None, spans, candidates)


def _other_groups(kit: Kit, name: str) -> list[MentionRow]:
    links = Link.objects.filter(
        kit__campaign=kit.campaign_id,
        kit__annotator=kit.annotator_id,
        kit__practice=kit.practice,
        current=True,
        link=NIL,
    ).exclude(kit=kit)
    best: dict[str, tuple[float, int]] = {}
    for pk, cluster, other in links.values_list("pk", "cluster", "query__name"):
        if (likeness := _likeness(name, other)) >= MIN_NAME_LIKENESS:
            best[cluster] = max(best.get(cluster, (0, 0)), (likeness, pk))
    closest = [pk for _, pk in sorted(best.values(), reverse=True)[:MAX_OTHER_GROUPS]]
    found = list(Link.objects.filter(pk__in=closest).select_related("query"))
    return _rows(kit.campaign, [link.query for link in found], found)


def _likeness(first: str, second: str) -> float:
    one, other = name_key(first), name_key(second)
    if one in initials(other) or other in initials(one):
        return MIN_NAME_LIKENESS
    return fuzz.token_set_ratio(one, other)
