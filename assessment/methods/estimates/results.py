"""What the estimates are made of. Light enough for pages to import."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Interval:
    """An estimate with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class RunEstimate:
    """Manual runs have no rank. A rank is open while `best_rank` and `worst_rank` differ."""

    run: str
    team: str
    responses: int
    unjudged: int
    precision: Interval | None
    recall: Interval | None
    f1: Interval | None
    rank: int | None
    best_rank: int | None
    worst_rank: int | None


@dataclass(frozen=True)
class Estimates:
    """`next_yield` is the number of new classes in the next `next_judgments` of the queue."""

    items: int
    judged: int
    sampled: int
    classes_found: int
    classes: Interval
    share_found: Interval | None
    next_judgments: int
    next_yield: Interval
    open_ranks: int
    runs: list[RunEstimate]


@dataclass(frozen=True)
class TeamBias:
    """A team's best run, scored on the key and on the key as it would be without the team."""

    team: str
    run: str
    unique_items: int
    unique_classes: int
    f1: float | None
    f1_left_out: float | None
    anydoc_f1: float | None
    anydoc_f1_left_out: float | None
