"""Keeping and reading the results of analyses."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.utils import timezone
from pydantic import TypeAdapter

from annotator.campaigns.models import Campaign
from assessment.methods.estimates.results import Estimates, TeamBias
from assessment.methods.ordering.results import Curve
from assessment.ordering.models import Ordering, StoredReport
from assessment.pool.locking import pool_revision
from core.faults import Missing

Result = TypeVar("Result")


@dataclass(frozen=True)
class Report(Generic[Result]):
    """`current` is false once the pool has changed since `at`."""

    at: datetime
    judged: int
    current: bool
    result: Result


@dataclass(frozen=True)
class Doubt:
    """`chance` is the model's, that the standing verdict is mistaken."""

    item: int
    judgment: int
    chance: float


@dataclass(frozen=True)
class CombinedRun:
    """Its scores are on the key as it was, and `best_run` is the best system's there."""

    method: str
    responses: int
    unjudged: int
    precision: float | None
    recall: float | None
    f1: float | None
    best_run: str
    best_f1: float | None


class Kind(Generic[Result]):
    def __init__(self, name: str, shape: Any) -> None:
        self.name = name
        self._shape = shape

    @cached_property
    def _adapter(self) -> TypeAdapter[Result]:
        return TypeAdapter(self._shape)

    def stored(self, campaign: Campaign) -> Any:
        return StoredReport.objects.filter(campaign=campaign, kind=self.name)

    def keep(self, campaign: Campaign, result: Result, *, revision: int, judged: int) -> None:
        """A result from an earlier state of the pool never replaces a later one."""
        data = self._adapter.dump_python(result, mode="json")
        fields = {"revision": revision, "judged": judged, "at": timezone.now(), "data": data}
        with transaction.atomic():
            Ordering.objects.select_for_update().get(pk=campaign.pk)
            if not self.stored(campaign).filter(revision__gt=revision).exists():
                StoredReport.objects.update_or_create(fields, campaign=campaign, kind=self.name)

    def find(self, campaign: Campaign) -> Report[Result] | None:
        if not (row := self.stored(campaign).first()):
            return None
        current = row.revision == pool_revision(campaign)
        return Report(row.at, row.judged, current, self._adapter.validate_python(row.data))

    def get(self, campaign: Campaign) -> Report[Result]:
        if not (report := self.find(campaign)):
            raise Missing(f"The {self.name} report has not been made yet. Start its job first.")
        return report


ESTIMATES = Kind[Estimates]("estimates", Estimates)
BIAS = Kind[list[TeamBias]]("bias", list[TeamBias])
DOUBTS = Kind[list[Doubt]]("doubts", list[Doubt])
CURVES = Kind[list[Curve]]("curves", list[Curve])
COMBINED = Kind[list[CombinedRun]]("combined runs", list[CombinedRun])
COMBINED_FILES = Kind[dict[str, str]]("combined run files", dict[str, str])


def doubted_items(campaign: Campaign) -> list[int]:
    """Most doubted first, without the items whose verdict has since been replaced."""
    report = DOUBTS.find(campaign)
    doubts = report.result if report else []
    items = campaign.items.filter(pk__in=[doubt.item for doubt in doubts])
    standing = dict(items.values_list("pk", "standing"))
    return [doubt.item for doubt in doubts if standing[doubt.item] == doubt.judgment]
