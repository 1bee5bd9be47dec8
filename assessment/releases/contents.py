"""What a release holds, whatever the campaign's task."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.module_loading import import_string

from annotator.campaigns.models import Campaign, Task
from core.downloads import Download
from core.paging import Paged
from core.web.pages import Context

SOURCES = {
    Task.SLOT_FILLING: "assessment.releases.fills.FillsSource",
    Task.LINKING: "assessment.releases.links.LinksSource",
}
GAPS = {"unjudged": "Unjudged", "disputed": "Disputed", "unclassed": "Without a class"}


@dataclass(frozen=True)
class Check:
    """`rows` are in the key. A `partial` key leaves out items that are unjudged or disputed.

    In `uncompared` slots, two classes may be one answer, which would then count twice.
    """

    rows: int
    unjudged: int
    disputed: int
    unclassed: int
    uncompared: int
    open_kits: int
    partial: bool

    @property
    def has_gaps(self) -> bool:
        return self.partial or bool(self.unclassed or self.uncompared or self.open_kits)


@dataclass(frozen=True)
class Gap:
    """`case` is its key in the review queue."""

    case: str
    query: str
    name: str
    slot: str
    text: str


class Entry(NamedTuple):
    """A row of a key. The first four fields say which one it is."""

    query: str
    slot: str
    text: str
    source: str
    verdict: str
    answer_class: int


@dataclass(frozen=True)
class RunScore:
    """Runs are ranked by the last of the `ratios`."""

    name: str
    counts: dict[str, int]
    ratios: dict[str, float | None]


@dataclass(frozen=True)
class Contents:
    """`report` is what the printable report shows beyond the scores."""

    entries: list[Entry]
    scores: list[RunScore]
    files: list[Download]
    report: Context = field(default_factory=dict)


class Source(ABC):
    """A campaign's live key."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @abstractmethod
    def counts(self) -> tuple[int, int, int, int]:
        """Rows in the key, and then the number of each of the `GAPS`."""

    @abstractmethod
    def gaps(self, kind: str, page: int) -> Paged[Gap]:
        """The items behind one of the `GAPS`."""

    @abstractmethod
    def read(self) -> None:
        """Read all that `contents` needs. The caller sees to it that nothing changes meanwhile."""

    @abstractmethod
    def contents(self) -> Contents:
        """The key as it was read."""

    def uncompared(self) -> int:
        return 0

    def check(self) -> Check:
        rows, unjudged, disputed, unclassed = self.counts()
        open_kits = self.campaign.kits.filter(practice=False).exclude(state="finished").count()
        partial = bool(unjudged or disputed)
        return Check(rows, unjudged, disputed, unclassed, self.uncompared(), open_kits, partial)


def source_of(campaign: Campaign) -> Source:
    return import_string(SOURCES[Task(campaign.task)])(campaign)
