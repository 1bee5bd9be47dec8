"""A pool on the fictional campaign, and judging it."""

from django.db import transaction

from annotator.kbp import records
from annotator.kbp.answers import make_answer
from assessment.judging.actions import Opinion, record_judgment
from assessment.judging.queue import lease_items
from assessment.pool.digests import digest_of
from assessment.pool.locking import lock_pool
from assessment.pool.models import Item, Run
from assessment.pool.pooling import set_responses
from tests.campaigns import DOCUMENTS, FIRST, SECOND, offsets


def answer(campaign, slot, filler, docid=FIRST, query=None):
    """An answer that cites the filler's place in a document, or its start if it is not there."""
    found = docid in DOCUMENTS and filler in DOCUMENTS[docid]
    span = records.Span(docid, *(offsets(docid, filler) if found else (0, 9)))
    query = query or ("SF_1" if slot.startswith("per:") else "SF_2")
    return make_answer(campaign.rules, query, slot, filler, [span])


@transaction.atomic
def add_run(campaign, name, answers, **fields):
    """Pool a run, whose team is its name up to the last underscore. Returns the digests."""
    lock_pool(campaign)
    run = Run.objects.create(campaign=campaign, name=name, team=name.rsplit("_", 1)[0], **fields)
    responses = [records.Response(one, 0.5, line) for line, one in enumerate(answers, 1)]
    set_responses(campaign, {run: responses})
    return [digest_of(one) for one in answers]


# Each filler's slot, document and true verdict.
FILLERS = {
    "52": ("per:age", FIRST, "C"),
    "Odo Varnhagen": ("per:children", FIRST, "C"),
    "Pim": ("per:children", SECOND, "C"),
    "Pim Varnhagen": ("per:children", FIRST, "C"),
    "Marrowgate": ("per:city_of_birth", FIRST, "W"),
    "Tessaly": ("per:city_of_birth", FIRST, "R"),
    "chairman of": ("per:title", FIRST, "X"),
    "Ilsa Varnhagen": ("org:founded_by", SECOND, "C"),
}


def fill_pool(campaign):
    """Pool `FILLERS` as two runs. Returns each filler's digest, in the order of the queue."""
    answers = [answer(campaign, slot, text, docid) for text, (slot, docid, _) in FILLERS.items()]
    digests = add_run(campaign, "alpha_1", answers)
    add_run(campaign, "beta_1", answers[::2])
    return dict(zip(FILLERS, digests, strict=True))


def judge(member, digest, verdict, *, replaces=None, purpose=None, now=None, **said):
    """Judge one item, leased or not. Where no seat is free, it takes a new overlap seat."""
    opinion = Opinion(verdict, **{"seconds": 5} | said)
    return record_judgment(
        digest, opinion, replaces=replaces, purpose=purpose, actor=member, now=now
    )


def judge_queue(member, verdict_of=lambda item: FILLERS[item.filler][2], limit=None):
    """Judge what the queue serves this member. Returns those items."""
    judged = []
    while len(judged) != limit and (items := lease_items(1, actor=member).items):
        judge(member, items[0].digest, verdict_of(items[0]))
        judged += items
    return judged


def item_of(digest):
    return Item.objects.get(digest=digest)
