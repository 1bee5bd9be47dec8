from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.fills.actions import add_fill, change_fill, mark_no_answer
from annotator.fills.provenance import justification_for
from annotator.fills.responses import finished_responses
from annotator.kbp.answers import check_spans
from annotator.kbp.records import Span
from annotator.kbp.rules import YEARS, rules_for
from annotator.kits.clock import finish_kit
from assessment.pool.models import Item
from core.faults import Conflict, Refused
from search.corpus.importing import add_documents
from tests.annotate.kits import mark, span_of, started_kit
from tests.campaigns import (
    DOCUMENTS,
    FIRST,
    SECOND,
    ApiClient,
    join,
    new_campaign,
    newswire,
    run_jobs,
)


@pytest.fixture
def kit(coordinator, annotator, documents):
    return started_kit(coordinator, annotator)


def working_in(year):
    coordinator = new_campaign(year=year)
    add_documents(coordinator.campaign.corpus, DOCUMENTS)
    annotator = join(coordinator, "anna", "annotator")
    return started_kit(coordinator, annotator), annotator


def test_an_edited_filler_keeps_its_source_and_its_sentence(kit, annotator):
    fill = mark(kit, annotator, "per:children", "Pim")
    fill = change_fill(kit.pk, fill.key, 1, filler=" Pim\n Varnhagen", actor=annotator)
    assert (fill.filler, fill.source_text, fill.span) == ("Pim Varnhagen", "Pim", span_of("Pim"))
    assert fill.quotes == ["Her sons, Pim Varnhagen and Odo Varnhagen, live in Marrowgate."]
    with pytest.raises(Conflict, match="changed elsewhere"):
        change_fill(kit.pk, fill.key, 1, removed=True, actor=annotator)


def cited(text, docid=FIRST):
    return span_of(text, docid)._asdict()


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"filler": "CHAIRMAN"}, 409, "already has “chairman”"),
        ({"slot": "per:age"}, 409, "takes one answer"),
        ({"slot": "per:shoe_size"}, 400, "no slot"),
        ({"slot": "org:website"}, 400, "no slot"),
        ({"slot": "per:religion"}, 400, "closed"),
        ({"slot": "per:date_of_birth"}, 400, "not a date"),
        ({"filler": "x" * 201}, 400, "1 to 200"),
        ({"source": cited("sons") | {"end": len(DOCUMENTS[FIRST])}}, 400, "not within"),
        ({"source": cited("sons") | {"end": 3}}, 400, "not within"),
        ({"source": cited("<TEXT>")}, 400, "holds no text"),
        ({"source": cited("sons") | {"docid": "NW_0"}}, 404, "no document"),
        ({"justification": []}, 400, "needs a justification"),
        ({"justification": [cited("sons") | {"start": 0, "end": 150}]}, 400, "allow 150"),
        (
            {"justification": [cited(word) for word in ["Her", "sons", "Pim", "and", "Odo"]]},
            400,
            "has 5",
        ),
        ({"justification": [cited("Pim", SECOND)]}, 400, "justification's documents"),
    ],
)
def test_the_api_refuses_a_bad_fill_and_changes_nothing(kit, annotator, changes, status, cause):
    kit.query.ignore = ["per:religion"]
    kit.query.save()
    mark(kit, annotator, "per:title", "chairman")
    mark(kit, annotator, "per:age", "52")
    body = {"key": uuid4().hex, "slot": "per:title", "source": cited("sons")} | changes
    answer = ApiClient(annotator).send("POST", f"kits/{kit.pk}/fills/", body)
    assert (answer.status_code, kit.fills.count()) == (status, 2)
    assert cause in answer.json()["detail"]


def test_a_retried_write_is_made_once(kit, annotator):
    for _ in range(2):
        fill = mark(kit, annotator, "per:title", "chairman", key="the-addition")
        change_fill(kit.pk, fill.key, 1, filler="chair", key="the-edit", actor=annotator)
    assert list(kit.fills.values_list("filler", "version")) == [("chair", 2)]


def test_a_refused_replacement_leaves_the_old_answer(kit, annotator):
    old = mark(kit, annotator, "per:date_of_birth", "52", filler="1958")
    with pytest.raises(Refused, match="not a date"):
        mark(kit, annotator, "per:date_of_birth", "sons", replaces=(old.key, 1))
    assert kit.fills.get(removed=False).filler == "1958-XX-XX"


def test_a_slot_has_an_answer_or_is_marked_as_having_none(kit, annotator):
    mark_no_answer(kit.pk, "per:age", actor=annotator)
    mark(kit, annotator, "per:age", "52")
    assert not kit.no_answers.exists()
    with pytest.raises(Conflict, match="has an answer"):
        mark_no_answer(kit.pk, "per:age", actor=annotator)


def test_a_relative_date_also_cites_the_documents_date(kit, annotator):
    raw = newswire("AFP_ENG_20100106.0003", "Ilsa Varnhagen died on Monday.")
    add_documents(kit.campaign.corpus, {"AFP_ENG_20100106.0003": raw})
    span = Span("AFP_ENG_20100106.0003", raw.index("Monday"), raw.index("Monday") + 5)
    fill = add_fill(kit.pk, "per:date_of_death", span, actor=annotator)
    assert fill.filler == "2010-01-04"
    assert [raw[start : end + 1] for _, start, end in fill.filler_spans] == ["Monday", "20100106"]


@pytest.mark.parametrize("year", YEARS)
def test_fills_reach_the_pool_in_the_years_form(db, year):
    kit, annotator = working_in(year)
    mark(kit, annotator, "per:date_of_birth", "May 4, 1985", SECOND)
    finish_kit(kit.pk, actor=annotator)
    run_jobs()
    [(answer, _, _)] = finished_responses(kit.campaign, annotator.user)
    assert Item.objects.get().filler == ("1985-05-04" if year >= 2012 else "May 4, 1985")
    assert bool(answer.justification_spans) == (year >= 2012)
    mention = "{1}-{2}".format(*span_of("Ilsa Varnhagen", SECOND))
    assert answer.entity_spans == (mention if year == 2013 else "")


pieces = st.sampled_from(
    ["word", "Long" * 9, "x" * 160, "&amp;", "😀", "End.", "\r\n", "<b>it</b>"]
)


@given(st.lists(pieces, max_size=60), st.lists(pieces, max_size=60))
def test_the_proposed_justification_holds_the_filler_and_keeps_to_the_limits(before, after):
    raw = newswire("D", " ".join([*before, "(Tern Air),", *after]))
    start, rules = raw.index("Tern Air"), rules_for(2014)
    span = Span("D", start, start + 7)
    proposed = justification_for(raw, span, rules.spans)
    assert check_spans(rules, [span], proposed) == []
    assert any(piece.start <= span.start and span.end <= piece.end for piece in proposed)
