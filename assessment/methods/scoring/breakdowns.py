"""The ways in which a score is split."""

from collections.abc import Callable, Iterable

from annotator.kbp.records import Query
from assessment.methods.scoring.scorer import Outcome, Scorer
from assessment.methods.scoring.tally import Tally

BREAKDOWNS = {"slot": "Slot", "query": "Query", "type": "Entity type", "genre": "Genre"}


def break_down(
    by: str,
    scorer: Scorer,
    outcomes: Iterable[Outcome],
    queries: Iterable[Query],
    genre_of: Callable[[str], str],
) -> dict[str, Tally]:
    """Tallies in the order of their names. `genre_of` takes a document id."""
    if by == "genre":
        tallies = scorer.by_document(outcomes, lambda docid: genre_of(docid) or "unknown")
    else:
        types = {query.id: query.entity_type for query in queries}
        groups: dict[str, Callable[[str, str], str]] = {
            "slot": lambda query, slot: slot,
            "query": lambda query, slot: query,
            "type": lambda query, slot: types[query],
        }
        tallies = scorer.breakdown(outcomes, groups[by])
    return dict(sorted(tallies.items()))
