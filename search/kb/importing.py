"""Importing a knowledge base: check every file, store in short transactions, then index.

Bad input stops the first step, so it changes nothing. After an interruption, import again.
"""

import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import orjson
from django.conf import settings
from django.db import transaction

from core.database import insert_rows
from core.faults import BadInput, Fault
from core.progress import Progress, silent
from core.wording import counted
from search.corpus.staging import batches
from search.holdings import MAX_FAULTS, Import, check_holding_name, index_lock, storing
from search.kb.formats import reader_for
from search.kb.indexing import rebuild_kb_index
from search.kb.models import Entity, KnowledgeBase
from search.kb.records import MAX_ID_LENGTH, Entry, dump_facts
from search.kb.signals import kb_imported

COLUMNS = ("node_id", "name", "entity_type", "infobox", "aliases_json", "facts_json", "wiki_text")
MAX_TITLE_LENGTH = 1_000

_NO_ENTRIES = "holds no knowledge base entries, as TAC KB XML or JSON Lines in UTF-8"
_is_id = re.compile(rf"\S{{1,{MAX_ID_LENGTH}}}").fullmatch

Row = tuple[str, ...]
Placed = tuple[Entry, str, int | None]


@dataclass
class Imported(Import):
    replaced: int = 0

    def __str__(self) -> str:
        added = f"Added {counted(self.added, 'entry', 'entries')}."
        return f"{added} Replaced: {self.replaced:,}." if self.replaced else added


def named_kb(name: str) -> KnowledgeBase:
    """The knowledge base of this name. A new one is saved only when an import succeeds."""
    check_holding_name(name, "knowledge base")
    return KnowledgeBase.objects.filter(name=name).first() or KnowledgeBase(name=name)


def import_kb(kb: KnowledgeBase, paths: Iterable[Path], progress: Progress = silent) -> Imported:
    """Import files, folders and archives. An entry replaces a stored one with the same id."""
    result = Imported()
    _add(kb, result.read(list(paths), reader_for, _NO_ENTRIES, progress), result, progress)
    return result


def add_entries(kb: KnowledgeBase, entries: Iterable[Entry]) -> Imported:
    result = Imported()
    _add(kb, ((entry, entry.name, None) for entry in entries), result, silent)
    return result


def _add(
    kb: KnowledgeBase, entries: Iterable[Placed], result: Imported, progress: Progress
) -> None:
    with tempfile.TemporaryFile(dir=settings.KEYWRIGHT_HOME) as spool:
        count = 0
        for batch in batches(_checked_rows(entries), lambda row: sum(map(len, row))):
            pickle.dump(batch, spool)
            count += 1
        spool.seek(0)
        if kb.pk is None:
            kb.pk = KnowledgeBase.objects.get_or_create(name=kb.name)[0].pk
            kb.refresh_from_db()
        stored = storing(lambda: counted(result.added + result.replaced, "entry", "entries"))
        with index_lock(kb), stored:
            for done in range(count):
                _store(kb, pickle.load(spool), result)
                progress(done + 1, count, "Storing entries")
            # The spool's space is free again for the index.
            spool.close()
            rebuild_kb_index(kb, progress)
            kb_imported.send(KnowledgeBase, kb=kb)


def _checked_rows(entries: Iterable[Placed]) -> Iterator[Row]:
    seen: dict[str, int] = {}
    faults = []
    for entry, file, line in entries:
        aliases, facts = orjson.dumps(entry.aliases).decode(), dump_facts(entry.facts)
        row = (*entry[:4], aliases, facts, entry.wiki_text)
        earlier = seen.get(entry.node_id)
        if cause := _flaw(entry):
            faults.append(Fault(file, line, cause))
        elif earlier is None:
            seen[entry.node_id] = hash(row)
            yield row
        elif earlier != hash(row):
            faults.append(Fault(file, line, f"another entry has the id {entry.node_id}"))
        if len(faults) == MAX_FAULTS:
            break
    if faults:
        raise BadInput(faults)


def _flaw(entry: Entry) -> str | None:
    if not _is_id(entry.node_id):
        return f"the entry needs an id of 1 to {MAX_ID_LENGTH} characters, with no space"
    if entry.node_id.startswith("NIL"):
        return f"the id {entry.node_id} starts with NIL, which in a gold file means no entry"
    if not 0 < len(entry.name) <= MAX_TITLE_LENGTH:
        return f"entry {entry.node_id} needs a name of 1 to {MAX_TITLE_LENGTH:,} characters"
    return None


@transaction.atomic
def _store(kb: KnowledgeBase, rows: list[Row], result: Imported) -> None:
    replaced, _ = kb.entities.filter(node_id__in=[row[0] for row in rows]).delete()
    insert_rows(Entity, ("kb_id", *COLUMNS), [(kb.pk, *row) for row in rows])
    result.replaced += replaced
    result.added += len(rows) - replaced
