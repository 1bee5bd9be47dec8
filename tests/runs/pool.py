"""Runs and key rows for the fictional campaign."""

from annotator.kbp.answers import make_answer
from annotator.kbp.records import KeyRow, Response, Run, Span
from annotator.kbp.rules import rules_for
from tests.campaigns import FIRST, offsets

RULES = rules_for(2014)


def child(name, slot="per:children"):
    return make_answer(RULES, "SF_1", slot, name, [Span(FIRST, *offsets(FIRST, name))])


PIM, PIM_V, ODO, TESSALY = map(child, ["Pim", "Pim Varnhagen", "Odo Varnhagen", "Tessaly"])
KEY = [KeyRow(PIM, "C", 1), KeyRow(PIM_V, "C", 1), KeyRow(ODO, "C", 2), KeyRow(TESSALY, "W")]


def run(name, *answers):
    responses = [Response(answer, 1 / line, line) for line, answer in enumerate(answers, 1)]
    return Run(name, name, responses)


def queued(campaign):
    return set(campaign.seats.filter(done=False).values_list("item__filler", flat=True))
