"""A campaign's way from empty to released, and where on it the campaign stands."""

from dataclasses import dataclass

from django.urls import reverse

from annotator.assignments.listings import coverage
from annotator.campaigns.listings import corpus_row
from annotator.campaigns.models import Campaign, Task
from assessment.overview.pace import Pace
from assessment.pool.locking import pool_revision
from assessment.releases.contents import Check
from assessment.review.queue import waiting_counts
from core.wording import counted


@dataclass(frozen=True)
class Step:
    """`status` says where it stands, and `advice` what to do while it is not done.

    A `pressing` step waits for the coordinator, so it comes before those that wait for others.
    """

    title: str
    status: str
    advice: str
    url: str
    done: bool
    optional: bool = False
    pressing: bool = False


class Steps:
    def __init__(self, campaign: Campaign, check: Check, judging: Pace | None) -> None:
        self.campaign, self.check = campaign, check
        self.linking = campaign.task == Task.LINKING
        self.kits = coverage(campaign)
        runs = campaign.link_runs.all() if self.linking else campaign.runs.filter(withdrawn=False)
        self.runs = runs.count()
        # Runs or a key from elsewhere can be judged and scored with no annotation here.
        self.brought_in = bool(self.runs or check.rows) and not self.kits.kits
        self.judging = judging

    def all(self) -> list[Step]:
        start = [self.corpus(), self.knowledge_base(), self.queries(), self.people()]
        annotation = [self.assignments(), self.annotation()]
        if self.judging is None:
            return [*start, *annotation, self.review(), self.system_runs(), self.release()]
        assessment = [
            self.system_runs(),
            self.assessment(self.judging),
            self.review(),
            self.classes(),
        ]
        return [*start, *annotation, *assessment, self.release()]

    def url(self, name: str) -> str:
        return reverse(name, args=[self.campaign.name])

    def corpus(self) -> Step:
        count = corpus_row(self.campaign).documents
        advice = "Upload the documents that annotators search and that runs cite."
        status = counted(count, "document")
        return Step("Add documents", status, advice, self.url("corpus"), count > 0, self.brought_in)

    def knowledge_base(self) -> Step:
        count = self.campaign.kb.entities.count()
        return Step(
            "Add a knowledge base",
            counted(count, "entry", "entries"),
            "Upload the entries that mentions are linked to.",
            self.url("knowledge-base"),
            count > 0,
            optional=self.brought_in or not self.linking,
        )

    def queries(self) -> Step:
        count = self.campaign.queries.count()
        advice = "Upload a query file, or pick names from the corpus under Choose queries."
        status = counted(count, "query", "queries")
        return Step("Add queries", status, advice, self.url("queries"), count > 0)

    def people(self) -> Step:
        annotators = len(self.kits.annotators)
        assessors = self.campaign.members.filter(is_assessor=True).count()
        parts = [
            counted(annotators, "annotator"),
            *[counted(assessors, "assessor")] * (not self.linking),
        ]
        if invited := self.campaign.invitations.count():
            parts.append(f"{invited:,} invited")
        return Step(
            "Add people",
            ", ".join(parts),
            "Invite the people who will do the work, or give yourself their roles.",
            self.url("people"),
            bool(annotators or (assessors and not self.linking)),
            optional=self.check.rows > 0,
        )

    def assignments(self) -> Step:
        kits = self.kits
        return Step(
            "Hand out kits",
            f"{kits.assigned:,} of {kits.queries:,} {'names' if self.linking else 'entities'}",
            "Spread the queries among the annotators, with the overlap that you want.",
            self.url("assignments"),
            0 < kits.assigned == kits.queries,
            optional=self.skips_annotation() or kits.kits > 0,
        )

    def skips_annotation(self) -> bool:
        nobody = not self.linking and not self.kits.annotators and not self.kits.kits
        return self.brought_in or (nobody and self.people().done)

    def annotation(self) -> Step:
        kits = self.kits
        return Step(
            "Annotate",
            f"{kits.finished:,} of {counted(kits.kits, 'kit')} finished",
            "Annotators find their kits under Annotate. Add time to a kit that needs it, "
            "or reassign one that is stuck.",
            self.url("assignments"),
            0 < kits.finished == kits.kits,
            optional=self.skips_annotation(),
        )

    def system_runs(self) -> Step:
        count = (
            self.runs
            if self.linking
            else self.campaign.runs.filter(withdrawn=False, annotator=None).count()
        )
        return Step(
            "Add system runs",
            counted(count, "run"),
            "Upload the systems’ output. Each run is scored against the key.",
            self.url("link-runs" if self.linking else "runs"),
            count > 0,
            optional=self.linking or self.runs > 0 or self.check.rows > 0,
        )

    def assessment(self, pace: Pace) -> Step:
        staffed = self.campaign.members.filter(is_assessor=True).exists()
        cut_short = self.check.unjudged and not pace.left
        rest = f"{self.check.unjudged:,} left unjudged" if cut_short else f"{pace.left:,} to go"
        return Step(
            "Judge the pool",
            f"{counted(pace.done, 'judgment')} made, {rest}",
            "Assessors find the queue under Assess. Meanwhile, see how well they agree."
            if staffed
            else "Nobody can judge yet. Invite assessors, or give yourself the role.",
            self.url("agreement" if staffed else "people"),
            pace.done > 0 and not pace.left,
            pressing=pace.left > 0 and not staffed,
        )

    def review(self) -> Step:
        waiting = waiting_counts(self.campaign)
        causes = [f"{label}: {count:,}" for label, count in waiting.items() if count]
        return Step(
            "Decide open cases",
            " · ".join(causes) or "None waiting",
            "Read the answers side by side, and decide each case with a reason.",
            self.url("review"),
            self.check.rows > 0 and not causes,
            pressing=self.check.disputed > 0,
        )

    def classes(self) -> Step:
        check = self.check
        parts = [
            check.uncompared and f"{counted(check.uncompared, 'slot')} to compare",
            check.unclassed and f"{check.unclassed:,} without a class",
        ]
        open_points = ", ".join(part for part in parts if part)
        return Step(
            "Settle the classes",
            open_points or "None waiting",
            "Join classes that are one answer, or confirm that they differ. Recall depends on it.",
            self.url("classes"),
            check.rows > 0 and not open_points,
        )

    def release(self) -> Step:
        latest = self.campaign.releases.defer("entries", "scores").order_by("pk").last()
        status, current = "No release yet", False
        if latest:
            # Finishing a linking kit changes the key but not the pool.
            same_check = latest.checked == vars(self.check)
            current = same_check and latest.revision == pool_revision(self.campaign)
            partial = " (partial)" if latest.checked["partial"] else ""
            status = f"{latest.name}{partial}{'' if current else ', now out of date'}"
        advice = "Check the key, and freeze it with its scores under a name."
        return Step("Release the key", status, advice, self.url("releases"), current)


def next_step(steps: list[Step]) -> Step | None:
    needed = [step for step in steps if not step.done and not step.optional]
    return min(needed, key=lambda step: not step.pressing, default=None)
