from typing import Annotated

from pydantic import Field

from annotator.campaigns.models import Role
from assessment.classes import actions, boards
from assessment.classes.placing import LABEL_LENGTH
from assessment.judging.api import AssessorApi, Digest, PoolApi
from core.paging import Paged
from core.web.inputs import Id, IdempotencyKey, Input, Name, Paging

CLASS_MAKERS = (Role.ASSESSOR, Role.COORDINATOR)


class BoardName(Input):
    query: Name
    slot: Name


class Move(Input):
    """`to` is any response of the class to move to, or null for a new class."""

    items: Annotated[list[Digest], Field(min_length=1, max_length=10_000)]
    to: Digest | None
    version: Name


class OnBoard(Input):
    item: Digest
    version: Name


class Label(OnBoard):
    label: Annotated[str, Field(min_length=1, max_length=LABEL_LENGTH)]


class Match(Input):
    """`rival` is the id of one of the judgment's `rivals`, or null if it is none of them."""

    item: Digest
    rival: Id | None
    key: IdempotencyKey | None = None


class ClassApi(PoolApi):
    roles = CLASS_MAKERS


class ClassesApi(ClassApi):
    def get(self, params: Paging) -> Paged[boards.SlotRow]:
        """Each query and slot that has classes, with warnings. Assessors see only their own."""
        return boards.slot_page(self.member, params.page)


class BoardApi(ClassApi):
    def get(self, params: BoardName) -> boards.Board:
        """The classes of a query and slot."""
        return boards.board_of(params.query, params.slot, self.member)


class MovesApi(ClassApi):
    def post(self, body: Move) -> None:
        """Move responses to another class or a new one, which also merges and splits."""
        actions.move_items(body.items, body.to, version=body.version, actor=self.member)


class LabelsApi(ClassApi):
    def post(self, body: Label) -> None:
        """Rename the class of a response."""
        actions.rename_class(body.item, body.label, version=body.version, actor=self.member)


class ConfirmationsApi(PoolApi):
    def post(self, body: OnBoard) -> None:
        """Confirm that the classes on a response's board are different answers."""
        actions.confirm_classes(body.item, version=body.version, actor=self.member)


class MatchesApi(AssessorApi):
    def post(self, body: Match) -> None:
        """Say whether your new class is one that someone else had already made."""
        actions.match_class(body.item, body.rival, actor=self.member)
