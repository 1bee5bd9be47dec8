"""The choices that decide an order. Light enough for pages to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field

ORDERS = {
    "model": "Most new answers for each judgment. Learns from judgments as they arrive.",
    "ranking": "Settles the ranking of the runs soonest.",
    "filler": "Slot by slot, with equal fillers together. Quickest if all is to be judged.",
    "vote": "Fillers that more teams gave come first.",
    "fixed": "A maximum-entropy model, trained once on another key.",
    "alphabetical": "Run by run, by the name of the site.",
}
LEARNING_ORDERS = ("model", "ranking")
COMBINING_METHODS = ("model", "vote")
LARGEST_SAMPLE_SHARE = 0.5
# The other orders promise a strict sequence, so a sample is mixed into them only on request.
USUAL_SAMPLE_SHARES = {"model": 0.05, "fixed": 0.05, "ranking": 0.3}


@dataclass(frozen=True)
class Plan:
    """`weights` are the fixed model's. `seed` decides the random sample."""

    order: str = "model"
    sample_share: float = 0.0
    seed: int = 0
    weights: Mapping[str, float] = field(default_factory=dict)


def judgments_between_ranks(judged: int) -> int:
    """Each judgment teaches less than the one before, so ranking again can wait longer."""
    return min(max(25, judged // 2), max(100, judged // 25))
