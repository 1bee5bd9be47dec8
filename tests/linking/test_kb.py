import json
import shutil
from io import StringIO

import pytest
from django.core.management import call_command

from core.faults import BadInput, Refused
from search.holdings import index_folder
from search.kb.finding import get_entity, kb_searcher, search_kb
from search.kb.importing import add_entries, import_kb, named_kb
from search.kb.index import count_containing
from search.kb.indexing import rebuild_kb_index
from search.kb.models import KnowledgeBase
from search.kb.records import Entry, Fact

pytestmark = pytest.mark.django_db

NICKNAME = [Fact("rival", "the Tidemen", [("Tidemen", "E5")])]
ENTRIES = [
    Entry("E1", "Ilse Marrow (sailor)", "PER", facts=[Fact("club", "Quenby Yacht Club")]),
    Entry("E2", "Ilse Marrow (chemist)", "PER", facts=[Fact("Birth name", "Ilse Dørn"), *NICKNAME]),
    Entry("E3", "Centers for Tide Control and Rescue", "ORG", facts=NICKNAME),
    Entry("E4", "Quenby, Ostmark", "GPE", aliases=["Quenby Haven"]),
    Entry("E5", "Quenby Yacht Club", "ORG"),
]


@pytest.fixture
def kb():
    kb = named_kb("main")
    add_entries(kb, ENTRIES)
    return kb


@pytest.mark.parametrize(
    ("name", "node_id", "how"),
    [
        ("QUENBY", "E4", "name"),
        ("quenby haven", "E4", "alias"),
        ("Ilse Dorn", "E2", "alias"),
        ("Tidemen", "E5", "alias"),
        ("Q.Y.C.", "E5", "acronym"),
        ("CTC", "E3", "acronym"),
        ("Qeunby", "E4", "spelling"),
        ("Quenbi Yaht Club", "E5", "spelling"),
        ("Tide Control", "E3", "words"),
        ("Quenby Yac", "E5", "words"),
        ("E3", "E3", "id"),
    ],
)
def test_an_entry_is_found_first_by_any_of_its_names(kb, name, node_id, how):
    best = search_kb(kb, name)[0]
    assert (best.entity.node_id, best.how) == (node_id, how)


@pytest.mark.parametrize("name", ["", "?!", "\0", "Zzyzx", '"(a OR', "x" * 5000])
def test_a_name_like_no_other_finds_nothing(kb, name):
    assert search_kb(kb, name) == []


@pytest.mark.parametrize(("context", "node_id"), [("Quenby Yacht Club", "E1"), ("Tidemen", "E2")])
def test_the_document_decides_between_namesakes(kb, context, node_id):
    assert search_kb(kb, "Ilse Marrow", [context])[0].entity.node_id == node_id


def test_matches_count_entries_that_contain_the_name(kb):
    names = ["Marrow", "Quenby", "Yacht Club", "Club Yacht", "Ostmark"]
    assert [count_containing(kb_searcher(kb), name) for name in names] == [2, 2, 1, 0, 0]


def test_a_lost_index_is_refused_until_it_is_rebuilt(kb):
    shutil.rmtree(index_folder(kb))
    with pytest.raises(Refused, match="rebuild_index"):
        search_kb(kb, "Quenby")
    assert rebuild_kb_index(kb) == 5
    assert search_kb(kb, "Quenby")


def test_json_lines_replace_entries_with_the_same_id(kb, tmp_path):
    record = {"id": "E4", "name": "Vell", "type": "gpe", "facts": {"mayor": ["A", "B"], "n": 4}}
    (tmp_path / "kb.jsonl").write_text(json.dumps(record))
    assert str(import_kb(kb, [tmp_path / "kb.jsonl"])) == "Added 0 entries. Replaced: 1."
    assert [fact[:2] for fact in get_entity(kb, "E4").facts] == [("mayor", "A\nB"), ("n", "4")]
    assert search_kb(kb, "Vell")[0].entity.entity_type == "GPE"
    assert not search_kb(kb, "Haven")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"id": "A", "name": "Vell"}\n{"id": "B"}', "line 2: entry B needs a name"),
        ('{"id": "A", "name": "Vell"}\n{"id": "A", "name": "Orm"}', "line 2: another entry"),
        ('{"id": "NIL4", "name": "Vell"}', "line 1: the id NIL4 starts with NIL"),
        ('{"id": "A", "name": "V\\u0000"}', 'line 1: "name" holds a NUL'),
        ('<knowledge_base>\n<entity id="A" name="Vell"/>\n<entity', "line 3: is not well-formed"),
        ("id,name", "holds no knowledge base entries"),
    ],
)
def test_a_bad_file_changes_nothing(tmp_path, text, message):
    (tmp_path / "kb").write_text(text)
    with pytest.raises(BadInput, match=message):
        import_kb(named_kb("new"), [tmp_path / "kb"])
    assert not KnowledgeBase.objects.exists()


def test_the_command_imports_the_real_sample(shared):
    output = StringIO()
    call_command("import_kb", shared / "kbp/kb", kb="tac", stdout=output)
    assert output.getvalue() == "Added 136 entries.\n"
    kb = KnowledgeBase.objects.get(name="tac")
    for entity in kb.entities.all():
        assert entity.wiki_text
        assert search_kb(kb, entity.name)[0].entity == entity
    assert any(to for fact in get_entity(kb, "E0000001").facts for _, to in fact.links)
