"""The job that tags the corpus's names, and counts each one's documents and KB matches."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from math import ceil
from typing import TYPE_CHECKING, Any

import orjson
from django.db import transaction

from annotator.campaigns.access import job_actor
from annotator.campaigns.models import Campaign, Member, Role
from annotator.selection.models import Census, TaggedName
from core.database import in_batches, insert_rows
from core.faults import Refused
from core.jobs.actions import Outcome
from core.jobs.models import Job
from core.progress import Progress, silent
from search.corpus.indexing import rows_after
from search.kb.finding import kb_searcher
from search.kb.indexing import stream_entities
from search.kb.models import KnowledgeBase
from search.kb.records import ENTITY_TYPES
from search.kb.spelling import bare_name, looks_like_acronym, name_key
from search.names.cues import likely_facts
from search.names.mentions import Tagger
from search.text import Shown

if TYPE_CHECKING:
    from search.names.census import Tally

COLUMNS = (
    *("text", "entity_type", "documents", "kb_matches", "likely_facts", "likely_fills"),
    *("is_acronym", "expansion", "variant_of"),
)
DEFAULT_MIN_DOCUMENTS = 2


def tag_names_job(job: Job, progress: Progress, **options: Any) -> Outcome:
    return Outcome(tag_names(progress=progress, actor=job_actor(job), **options))


def tag_names(
    model: str = "",
    min_documents: int = DEFAULT_MIN_DOCUMENTS,
    max_documents: int | None = None,
    progress: Progress = silent,
    *,
    actor: Member,
) -> str:
    """With `max_documents`, that many are tagged, spread evenly. Returns what was done."""
    from search.names.census import count_names

    actor.require(Role.COORDINATOR)
    campaign = actor.campaign
    if not (total := campaign.corpus.documents.count()):
        raise Refused("The corpus is empty. Add documents first.")
    if min_documents < 1 or (max_documents is not None and max_documents < 1):
        raise Refused("A number of documents must be at least 1.")
    progress(0, None, "Loading the tagger")
    tagger = _tagger(campaign.kb, model)
    step = ceil(total / (max_documents or total))
    documents = ceil(total / step)
    tallies = count_names(_texts(campaign, step, documents, progress), tagger)
    names = {name: tally for name, tally in tallies.items() if tally.documents >= min_documents}
    census = Census.objects.create(
        campaign=campaign,
        tagger=tagger.description,
        documents=documents,
        kb_entries=campaign.kb.entities.count(),
    )
    for batch in in_batches(_rows(campaign.kb, names, progress), 2_000):
        with transaction.atomic():
            insert_rows(TaggedName, ("census_id", *COLUMNS), [(census.pk, *row) for row in batch])
    with transaction.atomic():
        Census.objects.filter(pk=census.pk).update(complete=True)
        Census.objects.filter(campaign=campaign, pk__lt=census.pk).delete()
        actor.log("names.tagged", names=len(names), documents=documents, tagger=census.tagger)
    return f"Found {len(names):,} names in {documents:,} documents, with {census.tagger}."


def _tagger(kb: KnowledgeBase, model: str) -> Tagger:
    from search.names.model import ModelTagger
    from search.names.phrases import PhraseTagger

    if model:
        return ModelTagger(model)
    known: dict[str, str] = {}
    # Untyped entries are mostly works, whose titles are ordinary words.
    typed = kb.entities.filter(entity_type__in=ENTITY_TYPES)
    for _, title, kind, aliases in stream_entities(typed, "name", "entity_type", "aliases_json"):
        for name in (bare_name(title, kind), *orjson.loads(aliases)):
            known[name] = kind if known.get(name, kind) == kind else ""
    return PhraseTagger(known)


def _texts(campaign: Campaign, step: int, total: int, progress: Progress) -> Iterator[str]:
    rows = chain.from_iterable(rows_after(campaign.corpus, 0, "raw"))
    for done, (_, raw) in enumerate(islice(rows, 0, None, step)):
        progress(done, total, "Tagging names")
        yield Shown.of(raw).text


def _rows(
    kb: KnowledgeBase, names: dict[str, "Tally"], progress: Progress
) -> Iterator[tuple[object, ...]]:
    from search.kb.index import count_containing, respelled
    from search.names.census import MIN_VARIANT_LENGTH, is_respelling, spelling_variants

    searcher = kb_searcher(kb)
    variants = spelling_variants(Counter({name: t.documents for name, t in names.items()}))
    for done, (name, tally) in enumerate(names.items()):
        progress(done, len(names), "Counting KB matches")
        matches = count_containing(searcher, name) if searcher else 0
        if searcher and not matches and len(key := name_key(name)) >= MIN_VARIANT_LENGTH:
            in_kb = respelled(searcher, name)
            if in_kb and is_respelling(key, name_key(in_kb)):
                variants[name] = in_kb
        facts = likely_facts(tally.cues, tally.entity_type)
        yield (
            *(name, tally.entity_type, tally.documents, matches, ", ".join(facts), len(facts)),
            *(looks_like_acronym(name), tally.expansion, variants.get(name, "")),
        )
