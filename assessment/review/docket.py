"""What a task supplies so that its disagreements are decided in the review queue."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.module_loading import import_string

from annotator.campaigns.models import Campaign, Member, Task
from core.faults import Missing

DOCKETS = {
    Task.SLOT_FILLING: "assessment.review.items.ItemDocket",
    Task.LINKING: "assessment.linking.docket.LinkDocket",
}


@dataclass(frozen=True)
class Opinion:
    """What one person said. `tone` is a class of the stylesheet, such as good or verdict-C."""

    person_id: int
    person: str
    answer: str
    tone: str = ""
    notes: list[str] = field(default_factory=list)
    answer_class: str = ""


@dataclass(frozen=True)
class Case:
    """Nobody who holds one of the `opinions` may decide it. `standing` is what the key says now."""

    key: str
    title: str
    subject: str
    standing: str
    opinions: list[Opinion]


@dataclass(frozen=True)
class Evidence:
    """Raw spans of a document, by what they mark. The page shows the text around them."""

    docid: str
    spans: dict[str, list[tuple[int, int]]]
    note: str = ""


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    """A field of the decision. `typed` labels a box for an answer that is not among the choices."""

    name: str
    label: str
    choices: list[Choice]
    typed: str = ""
    chosen: str = ""
    optional: bool = False


@dataclass(frozen=True)
class Brief:
    """What the person who decides needs. `notes` are paragraphs of text under headings."""

    evidence: list[Evidence]
    questions: list[Question]
    notes: dict[str, list[str]] = field(default_factory=dict)


class Docket(ABC):
    """A campaign's cases. A key is at most 100 characters long."""

    causes: dict[str, str]  # the label of each reason for which a case may wait
    categories: dict[str, str]  # the label of each category of error

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @abstractmethod
    def waiting(self) -> dict[str, str]:
        """The cause of each case that waits for a decision, by key, most pressing first."""

    @abstractmethod
    def cases(self, keys: Sequence[str]) -> list[Case]:
        """In the order given, whether they wait or not. Unknown keys are left out."""

    def case(self, key: str) -> Case:
        if found := self.cases([key]):
            return found[0]
        raise Missing("There is no such case.")

    @abstractmethod
    def brief(self, key: str) -> Brief:
        """The evidence and the questions of a case that exists."""

    @abstractmethod
    def settle(self, key: str, answers: dict[str, str], reason: str, *, actor: Member) -> str:
        """Check the answers, put them into the key, and return the outcome in a few words.

        The caller holds `lock_pool`, has checked the actor, and records the decision and its event.
        """


def docket_of(campaign: Campaign) -> Docket:
    return import_string(DOCKETS[Task(campaign.task)])(campaign)
