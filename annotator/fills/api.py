from typing import Annotated

from pydantic import Field

from annotator.campaigns.views import SLOT_FILLING
from annotator.fills import actions
from annotator.fills.sheet import FillRow, Sheet, fill_row, sheet_of
from annotator.fills.summary import Summary, summary_of
from annotator.kbp.records import Span
from annotator.kits.api import AnnotatorApi, RunningKitApi
from annotator.kits.clock import own_kit
from core.web.inputs import Count, IdempotencyKey, Input, Name

# A fill's key is part of its address.
FillKey = Annotated[IdempotencyKey, Field(pattern=r"^[\w-]+$")]


class Cited(Input):
    """Code points of the raw document, with the end included."""

    docid: Annotated[str, Field(min_length=1, max_length=200)]
    start: Count
    end: Count

    def span(self) -> Span:
        return Span(self.docid, self.start, self.end)


class Justified(Input):
    filler: str | None = None
    justification: Annotated[list[Cited], Field(max_length=20)] | None = None

    def spans(self) -> list[Span] | None:
        return None if self.justification is None else [span.span() for span in self.justification]


class Replaced(Input):
    key: FillKey
    version: Count


class NewFill(Justified):
    """The filler and the justification are proposed from the source unless they are given."""

    key: FillKey
    slot: Name
    source: Cited
    from_help: bool = False
    replaces: Replaced | None = None


class FillChange(Justified):
    """`version` is the one that this change replaces."""

    key: IdempotencyKey
    version: Count
    slot: Name | None = None
    removed: bool | None = None


class NoAnswerMark(Input):
    key: IdempotencyKey
    slot: Name
    marked: bool = True


class SheetApi(RunningKitApi):
    tasks = SLOT_FILLING

    def get(self) -> Sheet:
        """The kit's slots with their guidelines and known fillers, and your fills."""
        return sheet_of(self.kit)


class FillingApi(AnnotatorApi):
    tasks = SLOT_FILLING


class FillsApi(FillingApi):
    def post(self, kit: int, body: NewFill) -> FillRow:
        """Add a fill to a running kit."""
        fill = actions.add_fill(
            kit,
            body.slot,
            body.source.span(),
            filler=body.filler,
            justification=body.spans(),
            from_help=body.from_help,
            replaces=(body.replaces.key, body.replaces.version) if body.replaces else None,
            key=body.key,
            actor=self.member,
        )
        return fill_row(fill)


class FillApi(FillingApi):
    def patch(self, kit: int, fill: str, body: FillChange) -> FillRow:
        """Edit, move, remove or restore a fill. It keeps its source span."""
        changed = actions.change_fill(
            kit,
            fill,
            body.version,
            filler=body.filler,
            slot=body.slot,
            justification=body.spans(),
            removed=body.removed,
            key=body.key,
            actor=self.member,
        )
        return fill_row(changed)


class NoAnswerApi(FillingApi):
    def post(self, kit: int, body: NoAnswerMark) -> None:
        """Say that an empty slot has no answer, or take that back."""
        actions.mark_no_answer(kit, body.slot, body.marked, key=body.key, actor=self.member)


class SummaryApi(FillingApi):
    def get(self, kit: int) -> Summary:
        """A finished kit's fills. A practice kit's are set against the known answer."""
        return summary_of(own_kit(kit, self.member))
