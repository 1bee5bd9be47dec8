"""Several people at work on one pool."""

from annotator.campaigns.models import Role
from annotator.kits.clock import finish_kit
from tests.annotate.kits import mark, started_kit
from tests.campaigns import join
from tests.pools import add_run, answer, judge


def assessors(coordinator, *names):
    return [join(coordinator, name, Role.ASSESSOR) for name in names]


def numbered_items(campaign, count, run="alpha_1", start=0, slot="per:children"):
    fillers = (f"Child {number}" for number in range(start, start + count))
    return add_run(campaign, run, [answer(campaign, slot, filler) for filler in fillers])


def judge_all(member, digests, verdicts, **said):
    """`verdicts` has a letter for each item, or a dot to pass it over."""
    for digest, verdict in zip(digests, verdicts, strict=True):
        if verdict != ".":
            judge(member, digest, verdict, **said)


def annotate(coordinator, name, *fills):
    """Finish a kit for the first entity. Each fill is a slot, its words and perhaps a document."""
    member = join(coordinator, name, Role.ANNOTATOR)
    kit = started_kit(coordinator, member)
    for fill in fills:
        mark(kit, member, *fill)
    finish_kit(kit.pk, actor=member)
    return member
