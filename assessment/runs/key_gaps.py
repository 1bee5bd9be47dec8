"""What someone who takes the key away should know of it."""

from collections.abc import Sequence

from annotator.campaigns.models import Campaign
from annotator.kbp.records import ACCEPTED, KeyRow
from assessment.methods.scoring.matching import conflicts
from assessment.pool.models import DISPUTED, UNJUDGED


def key_gaps(campaign: Campaign, rows: Sequence[KeyRow]) -> list[str]:
    unjudged = campaign.items.given().filter(verdict=UNJUDGED)
    counts = {
        "Unjudged items, which the key leaves out": unjudged.count(),
        "Disputed items, which the key leaves out": campaign.items.filter(verdict=DISPUTED).count(),
        "Accepted rows with no class, each of which counts as an answer of its own": sum(
            row.verdict in ACCEPTED and not row.class_number for row in rows
        ),
    }
    gaps = [f"{what}: {count:,}." for what, count in counts.items() if count]
    return gaps + conflicts(rows, campaign.rules)
