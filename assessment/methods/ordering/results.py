"""What a replay gives. Light enough for pages to import."""

from dataclasses import dataclass

MILESTONES = (50, 70, 80, 90, 95)
CURVE_TITLE = "Classes found in each order"
CURVE_AXES = ("Items judged", "Classes found")


@dataclass(frozen=True)
class Curve:
    """Each point is a number of judgments and the classes that they found."""

    name: str
    judgments_to: dict[str, int | None]
    points: list[tuple[int, int]]
