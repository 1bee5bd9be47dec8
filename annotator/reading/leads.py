"""Help that raises recall: ready searches, and unread passages that may hold an answer."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from annotator.fills.checks import open_slot
from annotator.fills.names import any_name, fillers_of, names_of, short_name
from annotator.kits.models import Kit
from annotator.reading.trail import read_docids
from annotator.slots.guidelines import guide_for
from core.database import in_batches
from core.faults import Forbidden
from search.corpus.documents import raw_texts
from search.corpus.finding import Search, search_corpus
from search.engine.clauses import MAX_LENGTH, MIN_PREFIX
from search.engine.highlight import Match, matches
from search.engine.passages import Passage, passages
from search.engine.query import AnyOf, Phrase
from search.engine.words import words_of
from search.text import Shown, collapse

MOST_LEADS = 6
CANDIDATES = 12
NEAR_WORDS = 8
# In characters. A story goes on with "he" or "it" for a while after it has given the name.
BEFORE_THE_NAME, AFTER_THE_NAME = 100, 450
AGES = [str(age) for age in range(20, 100)]
_SYNTAX = re.compile(r'["“”„«»*]')
_FULL_STOP = re.compile(r'[a-z]\."?\s')


@dataclass(frozen=True)
class Lead:
    docid: str
    passage: Passage
    cue: tuple[int, int]


@dataclass(frozen=True)
class Help:
    query: str
    leads: list[Lead]


def either(clauses: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(clauses))
    return f"({' OR '.join(distinct)})" if len(distinct) > 1 else "".join(distinct)


def quoted(name: str) -> str:
    return f'"{collapse(_SYNTAX.sub(" ", name))[:60]}"'


def read_cue(cue: str) -> Phrase:
    words = words_of(cue)
    return Phrase(words, cue.endswith("*") and len(words[-1]) >= MIN_PREFIX)


def write_cue(cue: Phrase) -> str:
    text = " ".join(cue.words) + "*" * cue.prefix
    return f'"{text}"' if len(cue.words) > 1 else text


def fitting(clauses: list[str], taken: int) -> Iterator[list[str]]:
    """The clauses in groups, each short enough for a query that has `taken` characters already."""
    longest = max(map(len, clauses), default=0) + len(" OR ")
    return in_batches(clauses, max((MAX_LENGTH - taken) // longest, 1))


def help_for(kit: Kit, slot: str = "") -> Help:
    """With no slot, the search is for the entity's names alone."""
    if not kit.campaign.offers_help:
        raise Forbidden("This campaign offers no help.")
    names = names_of(kit)
    # Stories often leave out a company's "Inc", but a bare surname would find strangers.
    searched = names if kit.query.entity_type == "PER" else [short_name(kit), *names[1:]]
    named = either(map(quoted, filter(words_of, searched)))
    written = guide_for(kit.campaign, open_slot(kit, slot).name).cues if slot else []
    cues = [read_cue(cue) for cue in written if words_of(cue)]
    if not (cues and named):
        return Help(named, [])
    query = f"{named} {either(map(write_cue, cues))}"
    anchor = max(words_of(short_name(kit)), key=len, default="")
    # Ranking takes no heed of nearness, so in a large corpus it must be asked for.
    near = [f'"{anchor} {" ".join(cue.words)}"~{NEAR_WORDS}' for cue in cues if not cue.prefix]
    if slot == "per:age":
        # News gives an age with no word for it: "Quill, 58, said".
        near = [f'"{anchor} {age}"' for age in AGES]
        cues += [Phrase((anchor, age)) for age in AGES]
    close = [f"{named} {either(some)}" for some in fitting(near, len(named))] if anchor else []
    queries = [*close, query]
    mention = any_name([*names, short_name(kit)])
    leads = best_leads(kit, queries, mention, AnyOf(tuple(cues)))
    return Help(query, new_answers_first(leads, fillers_of(kit, slot))[:MOST_LEADS])


def new_answers_first(leads: list[Lead], fillers: list[str]) -> list[Lead]:
    def repeats(lead: Lead) -> bool:
        return bool(matches(any_name(fillers), "".join(part.text for part in lead.passage.parts)))

    return sorted(leads, key=repeats)


def best_leads(kit: Kit, queries: list[str], mention: AnyOf, cue: AnyOf) -> list[Lead]:
    corpus, read = kit.campaign.corpus, read_docids(kit)
    found = (search_corpus(corpus, Search(query, limit=CANDIDATES), read) for query in queries)
    docids = [hit.docid for results in found for hit in results.hits]
    ranked = []
    for docid, raw in raw_texts(corpus, docids).items():
        shown = Shown.of(raw)
        pairs = neighbours(matches(mention, shown.text), matches(cue, shown.text), shown.text)
        if closest := min(pairs, key=lambda pair: pair[0], default=None):
            distance, name, word = closest
            is_close = 0 < distance <= BEFORE_THE_NAME
            passage = passages(shown, sorted([name, word]) if is_close else [word])[0]
            lead = Lead(docid, passage, shown.to_raw(word.start, word.stop))
            wording = shown.text[min(name.start, word.start) : max(name.stop, word.stop)]
            ranked.append((distance, docids.index(docid), words_of(wording), lead))
    # Stories repeat one another, and a second "Chairman Quill" teaches nothing.
    distinct: dict[tuple[str, ...], Lead] = {}
    for _, _, words, lead in sorted(ranked, key=lambda entry: entry[:2]):
        distinct.setdefault(words, lead)
    return list(distinct.values())


def neighbours(
    names: list[Match], cues: list[Match], text: str
) -> Iterator[tuple[int, Match, Match]]:
    """Each cue with the mentions on either side of it, and how far apart they seem."""
    for cue in cues:
        after = bisect_left(names, cue.start, key=lambda name: name.start)
        for name in names[max(after - 1, 0) : after + 1]:
            start, stop = min(name.stop, cue.stop), max(name.start, cue.start)
            reach = AFTER_THE_NAME if name.start < cue.start else BEFORE_THE_NAME
            is_part_of_name = name.start <= cue.start and cue.stop <= name.stop
            if stop - start <= reach and not is_part_of_name:
                sentences_apart = len(_FULL_STOP.findall(text, start, stop))
                yield max(stop - start, 0) + BEFORE_THE_NAME * sentences_apart, name, cue
