"""What every desk's search endpoint takes. It returns `search.corpus.finding.Results`."""

import datetime
from typing import Annotated

from pydantic import Field

from core.web.inputs import Input
from search.corpus.finding import Search
from search.corpus.records import MAX_DOCID, MAX_GENRE

MAX_OFFSET = 2000
MAX_LIMIT = 50


class SearchParams(Input):
    query: str = ""
    exact: bool = False
    genre: Annotated[str, Field(max_length=MAX_GENRE)] = ""
    since: datetime.date | None = None
    until: datetime.date | None = None
    docid: Annotated[str, Field(max_length=MAX_DOCID)] = ""
    offset: Annotated[int, Field(ge=0, le=MAX_OFFSET)] = 0
    limit: Annotated[int, Field(ge=1, le=MAX_LIMIT)] = 10
    fold: bool = True

    def search(self) -> Search:
        return Search(**{name: getattr(self, name) for name in SearchParams.model_fields})
