"""Importing a knowledge base: check every file, store in short transactions, then index.

Bad input stops the first step, so it changes nothing. After an interruption, import again.
"""

import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import orjson
from django.conf import settings
from django.db import transaction

from core.database import insert_rows
from core.faults import BadInput, Fault, Refused
from core.progress import Progress, silent
from search.corpus.staging import MAX_FAULTS, batches
from search.kb.formats import reader_for
from search.kb.indexing import kb_lock, rebuild_kb_index
from search.kb.models import MAX_KB_NAME, Entity, KnowledgeBase
from search.kb.records import MAX_ID_LENGTH, Entry, dump_facts
from search.kb.signals import kb_imported
from search.sources import Walk

COLUMNS = ("node_id", "name", "entity_type", "infobox", "aliases_json", "facts_json", "wiki_text")
MAX_TITLE_LENGTH = 1_000

_NO_ENTRIES = "holds no knowledge base entries, as TAC KB XML or JSON Lines in UTF-8"
_is_id = re.compile(rf"\S{{1,{MAX_ID_LENGTH}}}").fullmatch

Row = tuple[str, ...]
Placed = tuple[Entry, str, int | None]


@dataclass
class Imported:
    added: int = 0
    replaced: int = 0
    warnings: list[Fault] = field(default_factory=list)

    def __str__(self) -> str:
        added = f"Added {self.added:,} {'entry' if self.added == 1 else 'entries'}."
        return f"{added} Replaced: {self.replaced:,}." if self.replaced else added


def named_kb(name: str) -> KnowledgeBase:
    """The knowledge base of this name. A new one is saved only when an import succeeds."""
    if not name.strip() or len(name) > MAX_KB_NAME or not name.isprintable():
        raise Refused(f"A knowledge base needs a name of 1 to {MAX_KB_NAME} characters.")
    return KnowledgeBase.objects.filter(name=name).first() or KnowledgeBase(name=name)


def import_kb(kb: KnowledgeBase, paths: Iterable[Path], progress: Progress = silent) -> Imported:
    """Import files, folders and archives. An entry replaces a stored one with the same id."""
    result = Imported()
    _add(kb, _read(list(paths), result, progress), result, progress)
    return result


def add_entries(kb: KnowledgeBase, entries: Iterable[Entry]) -> Imported:
    result = Imported()
    _add(kb, ((entry, entry.name, None) for entry in entries), result, silent)
    return result


def _read(paths: list[Path], result: Imported, progress: Progress) -> Iterator[Placed]:
    walk, count = Walk(paths), 0
    for source in walk:
        if reader := reader_for(source):
            for line, entry in reader(source):
                if count % 500 == 0:
                    progress(walk.done, walk.total, "Checking files")
                count += 1
                yield entry, source.name, line
        elif source.named:
            raise source.fault(None, _NO_ENTRIES)
        elif len(result.warnings) < MAX_FAULTS:
            result.warnings.append(Fault(source.name, None, f"skipped: it {_NO_ENTRIES}"))
    if not count:
        raise BadInput(Fault(str(path), None, _NO_ENTRIES) for path in paths)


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
        with kb_lock(kb):
            for done in range(count):
                _store(kb, pickle.load(spool), result)
                progress(done + 1, count, "Storing entries")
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
