"""Simulated assessors at the queue."""

from random import Random

from annotator.kbp.records import ACCEPTED, CORRECT, INEXACT, REDUNDANT, WRONG
from assessment.judging.actions import Opinion, record_judgment
from assessment.judging.queue import lease_items
from assessment.pool.items import Pooled
from keywright.demo.cast import Calendar, Player
from keywright.demo.systems import Truth

SLIPS = {
    CORRECT: (WRONG, WRONG, INEXACT),
    REDUNDANT: (CORRECT,),
    INEXACT: (CORRECT, CORRECT, WRONG),
    WRONG: (CORRECT, CORRECT, INEXACT),
}
DOUBTS = (
    "The sentence only hints at this. Is that enough?",
    "I cannot tell whether the guideline covers this case.",
    "Another document seems to say otherwise.",
)
FLAGGED = 0.012


class Judging:
    def __init__(self, truth: Truth, calendar: Calendar) -> None:
        self.truth, self.calendar = truth, calendar
        self.chance = Random("judging")
        # The first response that each person accepted for each answer.
        self.firsts: dict[tuple[int, int, str, str], str] = {}

    def sit(self, player: Player, count: int) -> None:
        """Judge the next `count` items of the queue."""
        lease = lease_items(count, actor=player.member, now=self.calendar.wait(600))
        for item in lease.items:
            opinion = self.opinion(player, item)
            now = self.calendar.wait(opinion.seconds or 0)
            record_judgment(item.digest, opinion, actor=player.member, now=now)
        self.calendar.date_events()

    def opinion(self, player: Player, item: Pooled) -> Opinion:
        chance = self.chance
        verdict, answer = self.truth.of(item)
        if chance.random() > player.care:
            verdict = chance.choice(SLIPS[verdict])
        same_as = None
        if answer and verdict in ACCEPTED and chance.random() < player.care:
            place = (player.member.user_id, item.query_id, item.slot, answer)
            first = self.firsts.setdefault(place, item.digest)
            same_as = first if first != item.digest else None
        flagged = chance.random() < FLAGGED
        return Opinion(
            verdict,
            comment=chance.choice(DOUBTS) if flagged else "",
            flagged=flagged,
            same_as=same_as,
            # The careless are also quick.
            seconds=round(chance.lognormvariate(3.2, 0.4) * player.care**3, 1),
        )
