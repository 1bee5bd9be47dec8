"""Choosing the documents for a name, so that each genre and each bearer of the name has a turn."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from annotator.campaigns.models import Campaign
from annotator.kbp.links import GENRE_CODES
from annotator.selection.models import Pick
from search.corpus.finding import Search, search_corpus
from search.corpus.models import Document
from search.names.context import plain_tagger, snippet_at
from search.text import Shown, Span

HITS_PER_GENRE = 100
SNIPPET_REACH = 110


class Option(NamedTuple):
    """`partial` is true where the name is only ever part of a longer one."""

    pick: Pick
    partial: bool
    neighbours: frozenset[str]


def pick_at(campaign: Campaign, document: Document, span: Span) -> Pick:
    """An unsaved pick, with the words around it."""
    before, name, after = snippet_at(document.raw, span, SNIPPET_REACH)
    return Pick(
        campaign=campaign,
        name=name,
        docid=document.docid,
        start=span[0],
        end=span[1],
        before=before,
        after=after,
        genre=document.genre,
    )


def sample(campaign: Campaign, name: str, size: int, exclude: Collection[str]) -> list[Pick]:
    """Each turn goes to the genre with the fewest picks, and there to the document whose other
    names are least like those of any picked so far. Copies of a story count once.
    """
    options = _options(campaign, name, exclude)
    likeness = dict.fromkeys(options, 0.0)
    genres: Counter[str] = Counter()
    picks: list[Pick] = []

    def rank(docid: str) -> tuple[bool, int, float]:
        return options[docid].partial, genres[options[docid].pick.genre], likeness[docid]

    while options and len(picks) < size:
        pick, _, names = options.pop(min(options, key=rank))
        picks.append(pick)
        genres[pick.genre] += 1
        for docid, other in options.items():
            shared = len(names & other.neighbours) / (len(names | other.neighbours) or 1)
            likeness[docid] = max(likeness[docid], shared)
    return picks


def _options(campaign: Campaign, name: str, exclude: Collection[str]) -> dict[str, Option]:
    spans: dict[str, list[Span]] = {}
    copies: set[str] = set()
    for genre in ("", *GENRE_CODES):
        search = Search(name, exact=True, genre=genre, limit=HITS_PER_GENRE)
        for hit in search_corpus(campaign.corpus, search).hits:
            story = {hit.docid, *hit.duplicates}
            if hit.spans and story.isdisjoint(exclude) and story.isdisjoint(copies):
                spans[hit.docid] = hit.spans
                copies |= story
    documents = campaign.corpus.documents.filter(docid__in=spans).order_by("docid")
    options = (_option(campaign, document, spans[document.docid]) for document in documents)
    return {option.pick.docid: option for option in options if option.pick.name == name}


def _option(campaign: Campaign, document: Document, spans: list[Span]) -> Option:
    shown = Shown.of(document.raw)
    tagged = {shown.to_raw(s, e): shown.text[s:e] for s, e, _ in plain_tagger().tag(shown.text)}
    whole = [span for span in spans if span in tagged]
    pick = pick_at(campaign, document, (whole or spans)[0])
    return Option(pick, not whole, frozenset(tagged.values()))
