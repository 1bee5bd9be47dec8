"""The demo campaign's corpus, knowledge base and queries."""

from annotator.campaigns.actions import create_campaign
from annotator.campaigns.models import Campaign, Member, Task
from annotator.campaigns.queries import add_queries
from annotator.kbp.records import Query
from annotator.kbp.rules import rules_for
from annotator.known.infobox import built_in_fields
from core.wording import free_name
from keywright.demo.corpus import Library
from keywright.demo.world import CITIES, COUNTRIES, SUBJECTS, Subject
from search.corpus.importing import add_documents
from search.corpus.models import Corpus
from search.kb.importing import add_entries
from search.kb.models import KnowledgeBase
from search.kb.records import Entry, Fact

# The last year whose queries name knowledge base entries.
YEAR = 2013


def open_campaign(wanted: str = "demo", year: int = YEAR, task: Task = Task.SLOT_FILLING) -> Member:
    def is_taken(name: str) -> bool:
        models = (Campaign, Corpus, KnowledgeBase)
        return any(model.objects.filter(name__iexact=name).exists() for model in models)

    name = free_name(wanted, is_taken)
    return create_campaign(name, year, task=task, corpus=name, kb=name, actor=None)


def entry_of(subject: Subject, node_id: str) -> Entry:
    slots = rules_for(YEAR).slots
    facts = [Fact(built_in_fields(slots[slot])[0], text) for slot, text in subject.known_answers()]
    kind = "person" if subject.entity_type == "PER" else "organisation"
    summary = f"{subject.name} is an invented {kind}."
    return Entry(node_id, subject.name, subject.entity_type, f"Infobox {kind}", (), facts, summary)


def stock_campaign(library: Library, *, actor: Member) -> list[Query]:
    imported = add_documents(actor.campaign.corpus, library.documents)
    actor.log("corpus.imported", added=imported.added, known=imported.known)
    entries = [
        Entry(f"E{100 + place:07}", name, "GPE", wiki_text=f"{name} is an invented place.")
        for place, name in enumerate((*CITIES, *COUNTRIES))
    ]
    queries = []
    for number, subject in enumerate(SUBJECTS, 1):
        node_id = f"E{number:07}" if subject.known else f"NIL{number:04}"
        if subject.known:
            entries.append(entry_of(subject, node_id))
        reference = library.about(subject.name)[0].entity
        queries.append(
            Query(f"DEMO_{number:02}", subject.name, subject.entity_type, *reference, node_id)
        )
    add_entries(actor.campaign.kb, entries)
    add_queries(queries, actor=actor)
    return queries
