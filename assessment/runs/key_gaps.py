"""What someone who takes the key away should know of it."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from annotator.campaigns.models import Campaign
from annotator.kbp.records import ACCEPTED, KeyRow
from assessment.methods.scoring.matching import conflicts
from assessment.pool.models import DISPUTED, UNJUDGED, Response


def key_gaps(campaign: Campaign, rows: Sequence[KeyRow]) -> list[str]:
    given = Response.objects.filter(item=OuterRef("pk"), run__withdrawn=False)
    counts = {
        "Unjudged items, which the key leaves out": campaign.items.filter(
            Exists(given), verdict=UNJUDGED
        ).count(),
        "Disputed items, which the key leaves out": campaign.items.filter(verdict=DISPUTED).count(),
        "Accepted rows with no class, each of which counts as an answer of its own": sum(
            row.verdict in ACCEPTED and not row.class_number for row in rows
        ),
    }
    gaps = [f"{what}: {count:,}." for what, count in counts.items() if count]
    return gaps + conflicts(rows, campaign.rules)
