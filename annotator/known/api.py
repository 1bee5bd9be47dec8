from typing import Annotated

from pydantic import Field

from annotator.campaigns.access import require_coordinator_of_all
from annotator.campaigns.jobs import start_campaign_job
from annotator.campaigns.views import SLOT_FILLING, CampaignApi
from annotator.known import actions, listings
from annotator.known.entries import EntryRow, find_entries
from core.jobs.status import JobRow
from core.paging import Paged
from core.web.inputs import Input, Name, Paging, Uploads


class EntrySearch(Input):
    q: str = ""


class NewFields(Input):
    """`fields` is infobox fields, separated by commas."""

    slot: Name
    fields: str


class NewFact(Input):
    query: Name
    slot: Name
    text: Annotated[str, Field(min_length=1, max_length=1_000)]


class KbApi(CampaignApi):
    def get(self) -> listings.KbRow:
        """The campaign's knowledge base."""
        return listings.kb_row(self.campaign)

    def post(self, body: Uploads) -> JobRow:
        """Start a job that imports entries from TAC KB XML or JSON Lines."""
        require_coordinator_of_all(self.member, "kb")
        return start_campaign_job("Entries", actions.import_kb_job, body.files, actor=self.member)


class KbSearchApi(CampaignApi):
    def get(self, params: EntrySearch) -> list[EntryRow]:
        """Entries by name, alias, acronym, misspelling or id."""
        return find_entries(self.campaign, params.q)


class MappingApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self) -> listings.Mapping:
        """The infobox fields that fill each slot."""
        return listings.mapping_of(self.campaign)

    def put(self, body: NewFields) -> None:
        """Set one slot's fields, and read the known fillers again."""
        fields = [name for part in body.fields.split(",") if (name := part.strip())]
        actions.map_fields(body.slot, fields, actor=self.member)


class KnownFactsApi(CampaignApi):
    tasks = SLOT_FILLING

    def get(self, params: Paging) -> Paged[listings.KnownRow]:
        """What is already known of each query."""
        return listings.known_rows(self.campaign, params.page)

    def post(self, body: NewFact) -> listings.FactRow:
        """Enter a fact that is already known."""
        fact = actions.add_known_fact(body.query, body.slot, body.text, actor=self.member)
        return listings.fact_row(fact)


class KnownFactApi(CampaignApi):
    tasks = SLOT_FILLING

    def delete(self, fact: int) -> None:
        """Remove a fact that a coordinator entered."""
        actions.remove_known_fact(fact, actor=self.member)
