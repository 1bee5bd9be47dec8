"""An assessor who answers from an existing key, through the queue's API."""

import uuid
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from annotator.kbp.records import ACCEPTED, NOT_ASSESSED, WRONG, KeyRow
from assessment.pool.digests import digest_of

Post = Callable[[str, dict[str, Any]], Any]  # a path under the campaign's API, and a JSON body


class SimulatedAssessor:
    """Like a person, it knows only the classes of the responses that it has judged itself."""

    def __init__(self, key: Iterable[KeyRow], post: Post) -> None:
        self.rows = {digest_of(row.answer): row for row in key}
        self.post = post
        self.examples: dict[tuple[str, str, int], str] = {}

    def opinion(self, digest: str) -> dict[str, Any]:
        """What was not assessed scores as Wrong, and the desk has no key for it."""
        row = self.rows[digest]
        said: dict[str, Any] = {"verdict": row.verdict.replace(NOT_ASSESSED, WRONG)}
        if row.justification in ("C", "W", "S", "L"):
            said["justification"] = row.justification
        if row.verdict in ACCEPTED:
            name = row.answer.query, row.answer.slot, row.class_number
            example = self.examples.setdefault(name, digest) if row.class_number else digest
            said |= {"apart": True} if example == digest else {"same_as": example}
        return said

    def work(self) -> Iterator[KeyRow]:
        """Judge until the queue is empty, yielding after each request."""
        cards = self.post("queue/", {})["cards"]
        while cards:
            digest = cards[0]["item"]
            body = {"key": uuid.uuid4().hex, "item": digest, **self.opinion(digest)}
            cards = self.post("judgments/", body)["next"]["cards"]
            yield self.rows[digest]
