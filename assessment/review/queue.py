"""The one queue of cases, and what the review pages and their API show of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from annotator.campaigns.models import Campaign, Member
from assessment.judging.evidence import Passage, sources_of
from assessment.review.decisions import is_party
from assessment.review.docket import Case, Docket, Evidence, Question, docket_of
from assessment.review.models import Decision
from core.database import in_batches
from core.downloads import Download, csv_download
from core.paging import PAGE_SIZE, Paged, paged
from search.text import reading_view, window


@dataclass(frozen=True)
class DecisionRow:
    number: int
    outcome: str
    reason: str
    person: str
    at: datetime


@dataclass(frozen=True)
class CaseRow:
    """`cause` is empty unless the case waits. `category` is the label of its error tag."""

    case: Case
    cause: str
    decision: DecisionRow | None
    category: str


@dataclass(frozen=True)
class CaseFile:
    """`following` is the key of the next case that waits and that you may decide."""

    case: Case
    cause: str
    may_decide: bool
    passages: list[Passage]
    notes: dict[str, list[str]]
    questions: list[Question]
    categories: dict[str, str]
    category: str
    decisions: list[DecisionRow]
    following: str | None


def waiting_counts(campaign: Campaign) -> dict[str, int]:
    """How many cases wait, by the label of each cause."""
    docket = docket_of(campaign)
    counts = Counter(docket.waiting().values())
    return {label: counts[cause] for cause, label in docket.causes.items()}


def decided_keys(campaign: Campaign) -> list[str]:
    """Cases with a decision, the latest first, and then those that only have a tag."""
    decided = campaign.decisions.order_by("-pk").values_list("case", flat=True)
    tagged = campaign.tags.order_by("-pk").values_list("case", flat=True)
    return list(dict.fromkeys([*decided, *tagged]))


def decision_row(decision: Decision) -> DecisionRow:
    return DecisionRow(
        decision.number, decision.outcome, decision.reason, str(decision.decider), decision.at
    )


def case_rows(
    campaign: Campaign, keys: Sequence[str], page: int, waiting: dict[str, str] | None = None
) -> Paged[CaseRow]:
    shown: Paged[str] = paged(keys, page)
    rows = _rows(docket_of(campaign), shown.rows, waiting or {})
    return Paged(rows, shown.total, shown.page, shown.pages)


def cases_csv(campaign: Campaign, name: str, keys: Sequence[str]) -> Download:
    docket = docket_of(campaign)
    header = ["case", "subject", "answer", "standing", "opinions", "category"]
    rows = (
        [
            row.case.key,
            row.case.subject,
            row.case.title,
            row.case.standing,
            "; ".join(f"{one.person}: {one.answer}" for one in row.case.opinions),
            row.category,
            *([row.decision.person, row.decision.reason] if row.decision else ["", ""]),
        ]
        for batch in in_batches(keys)
        for row in _rows(docket, batch, {})
    )
    return csv_download(f"{campaign.name}-{name}.csv", [*header, "decided_by", "reason"], rows)


def _rows(docket: Docket, keys: Sequence[str], waiting: dict[str, str]) -> list[CaseRow]:
    decisions = docket.campaign.decisions.filter(case__in=keys).select_related("decider")
    last = {one.case: decision_row(one) for one in decisions.order_by("number")}
    tags = dict(docket.campaign.tags.filter(case__in=keys).values_list("case", "category"))
    return [
        CaseRow(
            case,
            docket.causes.get(waiting.get(case.key, ""), ""),
            last.get(case.key),
            docket.categories.get(tags.get(case.key, ""), ""),
        )
        for case in docket.cases(keys)
    ]


def case_file(key: str, member: Member, whole: bool = False) -> CaseFile:
    campaign = member.campaign
    docket = docket_of(campaign)
    case, waiting = docket.case(key), docket.waiting()
    brief = docket.brief(key)
    decisions = campaign.decisions.filter(case=key).select_related("decider").order_by("number")
    return CaseFile(
        case=case,
        cause=docket.causes.get(waiting.get(key, ""), ""),
        may_decide=not is_party(member, case),
        passages=_passages(campaign, brief.evidence, whole),
        notes=brief.notes,
        questions=brief.questions,
        categories=docket.categories,
        category=campaign.tags.filter(case=key).values_list("category", flat=True).first() or "",
        decisions=[decision_row(decision) for decision in decisions],
        following=_following(docket, list(waiting), key, member),
    )


def _following(docket: Docket, keys: list[str], key: str, member: Member) -> str | None:
    """Looks one page ahead, and round to the start."""
    place = keys.index(key) if key in keys else -1
    ahead = (keys[place + 1 :] + keys[: max(place, 0)])[:PAGE_SIZE]
    return next((case.key for case in docket.cases(ahead) if not is_party(member, case)), None)


def _passages(campaign: Campaign, evidence: list[Evidence], whole: bool) -> list[Passage]:
    sources = sources_of(campaign, [one.docid for one in evidence])

    def passage(one: Evidence) -> Passage:
        if not (source := sources.get(one.docid)):
            return Passage(one.docid, marks=one.spans)
        # The entity may be named all through the document.
        cited = [span for kind, spans in one.spans.items() if kind != "entity" for span in spans]
        if whole:
            reading = reading_view(source.raw, source.title)
        else:
            reading = window(source.raw, cited or one.spans.get("entity", []), 2, source.title)
        return Passage(one.docid, source.date, reading, one.spans, one.note)

    return [passage(one) for one in evidence]
