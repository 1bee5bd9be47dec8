from typing import Annotated, Literal

from pydantic import Field

from annotator.campaigns.views import LINKING
from annotator.kits.api import AnnotatorApi, RunningKitApi
from annotator.links import desk
from annotator.links.actions import Choice, link_query
from core.web.inputs import IdempotencyKey, Input, Name


class WhichMention(Input):
    query: Name
    name: str = ""


class NewLink(Input):
    """`link` is a KB id, NIL, or empty to withdraw. NIL mentions of one entity share a `cluster`,
    which is any label of your own. `replaces` is the mention's `version`.
    """

    query: Name
    link: str
    entity_type: Literal["PER", "ORG", "GPE", ""] = ""
    cluster: Annotated[str, Field(max_length=64)] = ""
    web_search: bool = False
    key: IdempotencyKey
    replaces: str = ""


class MentionsApi(RunningKitApi):
    tasks = LINKING

    def get(self) -> list[desk.MentionRow]:
        """The queries that have the kit's name, with your links."""
        return desk.mention_rows(self.kit)


class MentionApi(RunningKitApi):
    tasks = LINKING

    def get(self, params: WhichMention) -> desk.MentionView:
        """A query's document and ranked candidates. `name` searches under another name."""
        return desk.mention_view(self.kit, params.query, params.name)


class LinksApi(AnnotatorApi):
    tasks = LINKING

    def post(self, kit: int, body: NewLink) -> None:
        """Link a query, or change its link. Its `version` becomes this write's `key`."""
        choice = Choice(body.link, body.entity_type, body.cluster, body.web_search)
        link_query(kit, body.query, choice, key=body.key, replaces=body.replaces, actor=self.member)
