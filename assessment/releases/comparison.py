"""What changed from one release to another."""

from collections import Counter
from dataclasses import dataclass

import orjson

from annotator.campaigns.models import Campaign
from assessment.releases.listings import ReleaseRow, release_row, releases_of, scores_of
from assessment.releases.models import Release
from core.paging import Paged, paged

Row = tuple[str, ...]
Outcomes = dict[Row, tuple[str, int]]

CHANGES = {
    "verdict": "Judged otherwise",
    "class": "In another class",
    "removed": "Removed",
    "added": "Added",
}


@dataclass(frozen=True)
class RowChange:
    """`before` is empty for a row that was added, and `after` for one that was removed."""

    change: str
    query: str
    slot: str
    text: str
    source: str
    before: str
    after: str


@dataclass(frozen=True)
class RunChange:
    """A run that one release lacks has no rank and no score there."""

    name: str
    rank_before: int | None
    rank_after: int | None
    before: float | None
    after: float | None
    change: float | None


@dataclass(frozen=True)
class Comparison:
    before: ReleaseRow
    after: ReleaseRow
    counts: dict[str, int]
    measure: str
    runs: list[RunChange]
    rows: Paged[RowChange]


def outcomes(release: Release) -> Outcomes:
    return {tuple(row[:4]): (row[4], row[5]) for row in orjson.loads(release.entries)}


def worded(outcome: tuple[str, int] | None) -> str:
    verdict, answer_class = outcome or ("", 0)
    return f"{verdict}, class {answer_class}" if answer_class else verdict


def renumbered(old: Outcomes, new: Outcomes) -> set[Row]:
    """The rows that kept their verdict and their classmates, whatever the class's number."""
    classed = [row for row in old.keys() & new.keys() if old[row][1] and new[row][1]]
    pairs = {(old[row][1], new[row][1]) for row in classed}
    splits, merges = Counter(was for was, _ in pairs), Counter(now for _, now in pairs)
    return {
        row
        for row in classed
        if old[row][0] == new[row][0] and splits[old[row][1]] == merges[new[row][1]] == 1
    }


def row_changes(before: Release, after: Release) -> list[RowChange]:
    old, new = outcomes(before), outcomes(after)
    changes: dict[str, list[RowChange]] = {change: [] for change in CHANGES}
    for row in sorted({row for row, _ in old.items() ^ new.items()} - renumbered(old, new)):
        was, now = old.get(row), new.get(row)
        if was and now:
            change = "verdict" if was[0] != now[0] else "class"
        else:
            change = "removed" if was else "added"
        query, slot, text, source = row
        source = " ".join(source.split())
        changes[change].append(
            RowChange(change, query, slot, text, source, worded(was), worded(now))
        )
    return [row for rows in changes.values() for row in rows]


def standings(release: Release) -> dict[str, tuple[int | None, float | None]]:
    """Each run's rank and score. Equal scores share a rank."""
    scores = {run.name: [*run.ratios.values()][-1] for run in scores_of(release)}
    in_order = list(scores.values())
    return {name: (in_order.index(score) + 1, score) for name, score in scores.items()}


def run_changes(before: Release, after: Release) -> list[RunChange]:
    old, new = standings(before), standings(after)
    rows = []
    for name in new | old:
        (old_rank, was), (new_rank, now) = (one.get(name, (None, None)) for one in (old, new))
        change = None if was is None or now is None else now - was
        rows.append(RunChange(name, old_rank, new_rank, was, now, change))
    return rows


def pair_of(campaign: Campaign, before: int, after: int) -> tuple[Release, Release]:
    return releases_of(campaign).get(pk=before), releases_of(campaign).get(pk=after)


def compare(before: Release, after: Release, change: str = "", page: int = 1) -> Comparison:
    rows = row_changes(before, after)
    counts = Counter(row.change for row in rows)
    runs = scores_of(after) or scores_of(before)
    return Comparison(
        release_row(before),
        release_row(after),
        {kind: counts[kind] for kind in CHANGES},
        [*runs[0].ratios][-1] if runs else "",
        run_changes(before, after),
        paged([row for row in rows if change in ("", row.change)], page),
    )
