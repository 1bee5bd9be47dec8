"""The cases of slot filling: pool items that are disputed, flagged or in competition."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.campaigns.models import Member
from annotator.kbp.records import ACCEPTED
from annotator.kbp.slots import slot_label
from annotator.slots.guidelines import current_guidelines
from assessment.classes.slot import by_class, key_placements
from assessment.judging import actions
from assessment.judging.barriers import barred_queries
from assessment.judging.evidence import cited, passages_of, sources_of
from assessment.judging.queue import release_seats
from assessment.pool.items import find_item
from assessment.pool.models import (
    DISPUTED,
    JUSTIFICATIONS,
    KEY_PURPOSES,
    VERDICT_NAMES,
    VERDICTS,
    Item,
    Judgment,
    Placement,
    Purpose,
)
from assessment.pool.scope import within
from assessment.review.docket import Brief, Case, Choice, Docket, Evidence, Opinion, Question
from assessment.review.rivals import Rivals
from core.faults import Forbidden, Refused

ROLES: dict[str, str] = {Purpose.REVIEW: "Reviewer", Purpose.GOLD: "On gold, which is no vote"}
NEW_CLASS = "new"


class ItemDocket(Docket):
    causes = {"dispute": "Disputed", "flag": "Flagged", "fill": "Competing fill"}
    categories = {
        "unstated": "Not stated in the document",
        "inference": "Needs outside knowledge",
        "overlooked": "Context overlooked",
        "entity": "Another entity",
        "slot": "Another slot",
        "time": "Future or hypothetical",
        "extent": "Extent of the filler",
        "form": "Form of a date or number",
        "justification": "Justification",
        "known": "Already known",
        "guideline": "Guideline unclear",
        "slip": "Slip of the hand",
        "other": "Other",
    }

    def waiting(self) -> dict[str, str]:
        items = self.campaign.items.order_by("query", "slot", "pk")
        decisions = self._judgments().filter(purpose=Purpose.ADJUDICATION)
        answered = Exists(decisions.filter(item=OuterRef("item"), pk__gte=OuterRef("pk")))
        flags = self._judgments().filter(~answered, flagged=True).order_by("pk")
        waiting = dict.fromkeys(flags.values_list("item__digest", flat=True), "flag")
        disputed = items.filter(verdict=DISPUTED).values_list("digest", flat=True)
        waiting |= dict.fromkeys(disputed, "dispute")
        if competing := Rivals(self.campaign).competing():
            decided = set(decisions.values_list("item__digest", flat=True))
            for digest in competing:
                if digest not in decided:
                    waiting.setdefault(digest, "fill")
        return waiting

    def cases(self, keys: Sequence[str]) -> list[Case]:
        found = self.campaign.items.filter(digest__in=keys).select_related("query")
        items = {item.digest: item for item in found}
        blind = self._judgments([item.pk for item in items.values()])
        placements = Placement.objects.filter(item__in=items.values(), settles=False).order_by("pk")
        rows = placements.values_list("item", "assessor", "answer_class__label")
        classes = {(item, person): label for item, person, label in rows}
        opinions = defaultdict(list)
        for judgment in blind.select_related("assessor").order_by("pk"):
            if judgment.purpose != Purpose.ADJUDICATION:
                answer_class = classes.get((judgment.item_id, judgment.assessor_id))
                opinions[judgment.item_id].append(_opinion(judgment, answer_class))
        rivals = Rivals(self.campaign, items.values())
        people = rivals.people()
        return [
            Case(
                key,
                item.filler,
                f"{item.query.name} · {slot_label(item.slot)}",
                VERDICT_NAMES[item.verdict],
                opinions[item.pk] + rivals.opinions(item.query_id, item.slot, key, people),
            )
            for key in keys
            if (item := items.get(key))
        ]

    def brief(self, key: str) -> Brief:
        item = self.campaign.items.select_related("query").get(digest=key)
        questions = [Question("verdict", "Verdict", _choices(VERDICTS))]
        if self.campaign.rules.judges_justification:
            choices = _choices({"": "As the verdict implies"} | JUSTIFICATIONS)
            questions.append(Question("justification", "Justification", choices, optional=True))
        others = [one for one in key_placements(item.query_id, item.slot) if one.item != item.pk]
        if classes := {ones[0].digest: ones[0].label for ones in by_class(others).values()}:
            choices = _choices({"": "Its present class, or by its words"} | classes)
            choices.append(Choice(NEW_CLASS, "A new answer"))
            questions.append(Question("class", "If accepted, the same as", choices, optional=True))
        return Brief(self._evidence(item), questions, self._notes(item))

    def settle(self, key: str, answers: dict[str, str], reason: str, *, actor: Member) -> str:
        item = find_item(self.campaign, key)
        if item.query_id in barred_queries(actor):
            raise Forbidden("You annotated this entity, so someone else decides.")
        verdict, same_as = answers.get("verdict", ""), answers.get("class", "")
        if verdict not in VERDICTS:
            raise Refused(f"Choose a verdict: one of {', '.join(VERDICTS)}.")
        opinion = actions.Opinion(
            verdict,
            answers.get("justification", ""),
            reason,
            same_as=same_as if same_as not in ("", NEW_CLASS) and verdict in ACCEPTED else None,
            apart=same_as == NEW_CLASS,
        )
        earlier = Judgment.objects.current().filter(
            item=item.id, assessor=actor.user_id, purpose=Purpose.ADJUDICATION
        )
        replaces = next(
            (actions.version_of(*row) for row in earlier.values_list("pk", "key")), None
        )
        actions.record_judgment(
            key, opinion, replaces=replaces, purpose=Purpose.ADJUDICATION, actor=actor
        )
        # Overlap seats stay open: without the hard items, agreement would look better than it is.
        seats = self.campaign.seats.filter(item=item.id, purpose=Purpose.PRODUCTION, done=False)
        seats.update(done=True, holder=None, lease_ends=None)
        # Whoever has read the others' verdicts can give no blind one.
        release_seats(self.campaign.seats.filter(item=item.id, holder=actor.user_id))
        return VERDICTS[verdict]

    def _judgments(self, items: Sequence[int] | None = None) -> QuerySet[Judgment]:
        """An assessor who flags a gold item cannot know that it is one, and is heard like any."""
        heard = Q(purpose__in=KEY_PURPOSES) | Q(purpose=Purpose.GOLD, flagged=True)
        return Judgment.objects.current().filter(heard, within(self.campaign, items))

    def _evidence(self, item: Item) -> list[Evidence]:
        pooled = find_item(self.campaign, item.digest)
        passages = passages_of(pooled, item.query.name, sources_of(self.campaign, cited(pooled)))
        return [Evidence(one.docid, one.marks, one.note) for one in passages]

    def _notes(self, item: Item) -> dict[str, list[str]]:
        notes = {}
        if awaited := item.seats.filter(done=False, purpose__in=KEY_PURPOSES).count():
            notes["Still to come"] = [f"Blind judgments in the assessors’ queue: {awaited}."]
        if known := item.query.known_fillers.filter(slot=item.slot):
            notes["Already known"] = [fact.text for fact in known]
        if (guide := current_guidelines(self.campaign).get(item.slot)) and guide.text:
            notes["Guideline"] = [guide.text]
        return notes


def _choices(labels: dict[str, str]) -> list[Choice]:
    return [Choice(value, label) for value, label in labels.items()]


def _opinion(judgment: Judgment, answer_class: str | None) -> Opinion:
    role = ROLES.get(judgment.purpose, "Assessor")
    notes = [role if judgment.seconds is None else f"{role}, in {judgment.seconds:.0f} s"]
    if judgment.justification in JUSTIFICATIONS and judgment.justification != judgment.verdict:
        notes.append(f"Justification: {JUSTIFICATIONS[judgment.justification].lower()}")
    if judgment.flagged:
        notes.append("Flagged it")
    if judgment.comment:
        notes.append(f"“{judgment.comment}”")
    return Opinion(
        judgment.assessor_id,
        str(judgment.assessor),
        VERDICT_NAMES[judgment.verdict],
        f"verdict-{judgment.verdict}",
        notes,
        answer_class if answer_class and judgment.verdict in ACCEPTED else "",
    )
