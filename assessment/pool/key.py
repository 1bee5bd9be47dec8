"""The campaign as the records that the formats and methods work on."""

from annotator.campaigns.models import Campaign
from annotator.kbp import records
from assessment.pool.models import ANSWER_COLUMNS, Response

WIDTH = len(ANSWER_COLUMNS)


def key_rows(campaign: Campaign) -> list[records.KeyRow]:
    """Each item with a standing verdict, in the order judged, on which a lenient score depends."""
    rows = (
        campaign.items.in_key()
        .order_by("standing_id")
        .values_list(
            *ANSWER_COLUMNS,
            "verdict",
            "answer_class__number",
            "standing__justification",
            "standing__other_columns",
        )
    )
    return [
        records.KeyRow(records.Answer(*row[:WIDTH]), row[WIDTH], row[WIDTH + 1] or 0, *row[-2:])
        for row in rows
    ]


def answers_by_item(campaign: Campaign) -> dict[int, records.Answer]:
    rows = campaign.items.values_list("pk", *ANSWER_COLUMNS)
    return {row[0]: records.Answer(*row[1:]) for row in rows}


def pooled_runs(campaign: Campaign, answers: dict[int, records.Answer]) -> dict[int, records.Run]:
    """The runs that are not withdrawn, by id. `answers` is from `answers_by_item`."""
    runs = {
        run.pk: records.Run(run.name, run.team, [])
        for run in campaign.runs.filter(withdrawn=False).order_by("name")
    }
    responses = Response.objects.filter(run__in=runs).order_by("run", "pk")
    for run, item, confidence, line in responses.values_list("run", "item", "confidence", "line"):
        # A run may have been pooled since the answers were read.
        if item in answers:
            runs[run].responses.append(records.Response(answers[item], confidence, line))
    return runs
