"""The categories of error that reviewers have tagged."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from assessment.review.tags import TagRow


@dataclass(frozen=True)
class CategoryRow:
    category: str
    label: str
    cases: int
    share: float


def category_rows(tags: Sequence[TagRow]) -> list[CategoryRow]:
    """The commonest first."""
    counts = Counter((tag.category, tag.label) for tag in tags)
    return [
        CategoryRow(*category, cases, cases / len(tags)) for category, cases in counts.most_common()
    ]
