import sys
from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.faults import Refused
from search.names.census import count_names, spelling_variants
from search.names.cues import likely_facts
from search.names.model import ModelTagger
from search.names.phrases import PhraseTagger

TAGGER = PhraseTagger({"Quenby": "GPE", "Marrow and Sons": "ORG"})


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Quenby flooded. Water rose.", [("Quenby", "GPE")]),
        ("On Monday Finance Minister Ilse\nMarrow left.", [("Ilse\nMarrow", "PER")]),
        ("The Bank of Vell and Orm Corp's unit", [("Bank of Vell", "ORG"), ("Orm Corp", "ORG")]),
        ("It hired Marrow and Sons in Vell.", [("Marrow and Sons", "ORG"), ("Vell", "GPE")]),
        ("Ask Mr. J. Orm of the QYC.", [("J. Orm", "PER"), ("QYC", "ORG")]),
        ("TIDE HITS TOWN", []),
    ],
)
def test_phrases_are_cut_into_typed_names(text, names):
    assert [(text[start:end], kind) for start, end, kind in TAGGER.tag(text)] == names


WORDS = ["Orm", "Mr.", "of", "the", "and", "&", "Bank", "Vice", "A", "\n", ".", "😀", "Quenby"]


@given(st.lists(st.sampled_from(WORDS)))
def test_mentions_lie_in_order_within_the_text(words):
    text = " ".join(words)
    bounds = [bound for start, end, _ in TAGGER.tag(text) for bound in (start, end)]
    assert bounds == sorted(set(bounds))
    assert all(0 <= bound <= len(text) for bound in bounds)


def test_the_census_counts_documents_cues_and_expansions():
    texts = [
        "Her son met Dr Ilse Marrow, who was born in Vell. Ilse Marrow sails.",
        "Ilse Marrow joined the Quenby Yacht Club (QYC).",
    ]
    names = count_names(texts, TAGGER)
    marrow = names["Ilse Marrow"]
    assert (marrow.documents, marrow.entity_type) == (2, "PER")
    assert likely_facts(marrow.cues, "PER") == ["birth", "family", "employer"]
    assert names["QYC"].expansion == "Quenby Yacht Club"


def test_a_rarer_spelling_points_to_the_common_one():
    counts = Counter({"Ilse Marrow": 9, "Else Marrow": 2, "Ilse Marow": 1, "Q.Y.C.": 1, "QYC": 4})
    counts.update({"Ostmaria": 5, "Ostmarian": 3})
    assert spelling_variants(counts) == {
        "Else Marrow": "Ilse Marrow",
        "Ilse Marow": "Ilse Marrow",
        "Q.Y.C.": "QYC",
    }


def test_a_model_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(Refused, match=r"keywright\[tagger\]"):
        ModelTagger("some/model")


def test_a_models_labels_become_the_tasks_types(monkeypatch):
    class Pipeline:
        model = SimpleNamespace(config=SimpleNamespace(id2label={0: "O", 1: "B-LOC"}))

        def __call__(self, text):
            found = [(0, 4, "LOC"), (5, 9, "LOC"), (10, 14, "MISC")]
            return [{"start": s, "end": e, "entity_group": label} for s, e, label in found]

    library = SimpleNamespace(pipeline=lambda *args, **options: Pipeline())
    monkeypatch.setitem(sys.modules, "transformers", library)
    assert ModelTagger("some/model").tag("Port Vell Race") == [(0, 9, "GPE")]
