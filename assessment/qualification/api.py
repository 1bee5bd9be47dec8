from typing import Annotated

from pydantic import Field

from assessment.judging.api import AssessorApi, PoolApi
from assessment.qualification import actions, listings
from core.web.inputs import Input


class NewTest(Input):
    """`query` keeps the test to one entity."""

    size: Annotated[int, Field(ge=1, le=500)] = 40
    pass_percent: Annotated[float, Field(gt=0, le=100)] = actions.PASS_MARK * 100
    query: str = ""


class NewGold(Input):
    """`percent` of each assessor's work is gold, from a set of `size` items."""

    percent: Annotated[float, Field(ge=0, le=50)]
    size: Annotated[int, Field(ge=1, le=5000)] = 200


class Person(Input):
    username: Annotated[str, Field(min_length=1, max_length=150)]


class QualificationApi(PoolApi):
    def get(self) -> listings.Qualification:
        """The test, and how each assessor stands."""
        return listings.qualification_of(self.campaign)

    def put(self, body: NewTest) -> listings.Qualification:
        """Build the test kit from judged responses. Assessors get work only after passing it."""
        actions.set_test(body.size, body.pass_percent / 100, query=body.query, actor=self.member)
        return listings.qualification_of(self.campaign)

    def delete(self) -> None:
        """Stop requiring the test."""
        actions.drop_test(actor=self.member)


class RetriesApi(PoolApi):
    def post(self, body: Person) -> None:
        """Allow someone who failed another try, on responses that are new to them."""
        actions.allow_retry(body.username, actor=self.member)


class WaiversApi(PoolApi):
    def post(self, body: Person) -> None:
        """Let someone assess without passing the test."""
        actions.waive_test(body.username, actor=self.member)


class GoldItemsApi(PoolApi):
    def get(self) -> listings.Gold:
        """Each assessor's agreement with the hidden gold items."""
        return listings.gold_of(self.campaign)

    def put(self, body: NewGold) -> listings.Gold:
        """Draw gold items and mix them into everyone's work. A share of 0 stops that."""
        actions.set_gold(body.percent / 100, body.size, actor=self.member)
        return listings.gold_of(self.campaign)


class TestApi(AssessorApi):
    def get(self) -> listings.Result:
        """Your test, and once it is handed in, what you missed."""
        return listings.result_of(self.member)

    def post(self) -> listings.Result:
        """Start your test. The queue then serves its responses."""
        actions.start_test(actor=self.member)
        return listings.result_of(self.member)


class HandInApi(AssessorApi):
    def post(self) -> listings.Result:
        """Hand in your test."""
        actions.hand_in_test(actor=self.member)
        return listings.result_of(self.member)
