"""Simulated annotators at their kits."""

from contextlib import suppress
from random import Random

from django.db.models import F

from annotator.assignments.actions import spread_kits
from annotator.campaigns.models import Member
from annotator.fills.actions import add_fill, mark_no_answer
from annotator.kits.actions import assign_kits, assign_practice, extend_kit
from annotator.kits.clock import finish_kit, pause_kit, start_kit
from annotator.kits.models import Kit
from annotator.reading.trail import search_in_kit
from core.faults import Conflict
from keywright.demo.cast import Calendar, Player
from keywright.demo.corpus import Library
from keywright.demo.systems import by_answer
from search.corpus.finding import Search

FOOLED = 0.06


class Annotation:
    def __init__(self, players: list[Player], library: Library, calendar: Calendar) -> None:
        self.players, self.library, self.calendar = players, library, calendar
        self.chance = Random("annotation")

    def hand_out(self, coordinator: Member) -> None:
        users = [player.member.user for player in self.players]
        spread_kits(users, 2, actor=coordinator)
        # Everyone does two entities, which shows what each further annotator adds.
        shared = coordinator.campaign.queries.all()[:2]
        assign_kits([(query, user) for query in shared for user in users], actor=coordinator)

    def work_a_day(self) -> None:
        """Each annotator finishes their next kit."""
        for player in self.players:
            kit = self.next_kit(player)
            self.annotate(kit, player)
            finish_kit(kit.pk, actor=player.member, now=self.calendar.now)
            self.calendar.date_events()

    def leave_work_in_hand(self, coordinator: Member) -> None:
        """A paused kit and a practice kit for the visitor, and someone else's that ran out."""
        visitor, slow = self.players[0], self.players[-1]
        kit = self.next_kit(visitor)
        self.annotate(kit, visitor, most=3)
        pause_kit(kit.pk, actor=visitor.member, now=self.calendar.now)

        kit = self.next_kit(slow)
        self.annotate(kit, slow, most=4)
        kit.refresh_from_db()
        self.spend(kit, kit.budget_seconds - kit.used_seconds)
        pause_kit(kit.pk, actor=slow.member, now=self.calendar.now)
        extend_kit(kit.pk, 1200, reason="A power cut at the site", actor=coordinator)

        finished = coordinator.campaign.kits.filter(state="finished")
        if model := finished.exclude(query__kits__annotator=visitor.member.user).first():
            assign_practice(model.pk, [visitor.member.user], actor=coordinator)

    def next_kit(self, player: Player) -> Kit:
        kits = player.member.campaign.kits.filter(annotator=player.member.user, state="new")
        return kits.select_related("query").order_by("query")[0]

    def spend(self, kit: Kit, seconds: float) -> None:
        """Stands for the heartbeats that an open page would send meanwhile."""
        beat = self.calendar.wait(seconds)
        Kit.objects.filter(pk=kit.pk).update(used_seconds=F("used_seconds") + seconds, beat=beat)

    def annotate(self, kit: Kit, player: Player, most: int | None = None) -> None:
        actor, chance = player.member, self.chance
        start_kit(kit.pk, actor=actor, now=self.calendar.wait(300))
        kit.refresh_from_db()
        search_in_kit(kit, Search(f'"{kit.query.name}"', limit=1))
        groups = by_answer(self.library.about(kit.query.name))
        found = [
            chance.choice(mentions[:2])
            for mentions in sorted(groups, key=len, reverse=True)
            if chance.random() < (player.care if mentions[0].claim.answer else FOOLED)
        ]
        for place, mention in enumerate(found[:most]):
            # Each further answer takes longer to find.
            self.spend(kit, chance.randint(40, 160) + 35 * place)
            # A single-valued slot refuses a second answer, here as on the page.
            with suppress(Conflict):
                add_fill(
                    kit.pk, mention.claim.slot, mention.span, actor=actor, now=self.calendar.now
                )
        if most is None:
            self.spend(kit, chance.randint(300, 1200))
            empty = "per:religion" if kit.query.entity_type == "PER" else "org:date_dissolved"
            mark_no_answer(kit.pk, empty, actor=actor, now=self.calendar.now)
