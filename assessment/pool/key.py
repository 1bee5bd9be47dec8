"""The campaign as the records that the formats and methods work on."""

from collections.abc import Iterator
from functools import cache
from io import BytesIO

from annotator.campaigns.models import Campaign
from annotator.kbp import records
from annotator.kbp.keys import key_lines
from assessment.pool.models import ANSWER_COLUMNS, Response
from core.database import one_moment

WIDTH = len(ANSWER_COLUMNS)


def key_rows(campaign: Campaign) -> list[records.KeyRow]:
    """Each item with a standing verdict, in the order judged, on which a lenient score depends."""
    return list(_key_rows(campaign))


def _key_rows(campaign: Campaign) -> Iterator[records.KeyRow]:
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
    return (
        records.KeyRow(records.Answer(*row[:WIDTH]), row[WIDTH], row[WIDTH + 1] or 0, *row[-2:])
        for row in rows.iterator()
    )


def written_key(campaign: Campaign) -> bytes:
    """The key's file, made without holding its rows, which take ten times the room."""
    imported = campaign.items.in_key().exclude(standing__other_columns="")
    numbers = imported.values_list("query__code", "slot", "standing__other_columns")
    file = BytesIO()
    with one_moment():
        lines = key_lines(_key_rows(campaign), campaign.rules, numbers.iterator())
        file.writelines(map(str.encode, lines))
    return file.getvalue()


def answers_by_item(campaign: Campaign) -> dict[int, records.Answer]:
    # Query ids, slots and documents repeat, and are kept once each.
    once = cache(str)
    rows = campaign.items.values_list("pk", *ANSWER_COLUMNS).iterator()
    return {
        pk: records.Answer(once(query), once(slot), filler, once(docid), *spans)
        for pk, query, slot, filler, docid, *spans in rows
    }


def scored_rows(campaign: Campaign, answers: dict[int, records.Answer]) -> list[records.KeyRow]:
    """As `key_rows`, with only what a score needs. Read `answers` in the same `one_moment`."""
    judged = campaign.items.in_key().order_by("standing_id")
    rows = judged.values_list("pk", "verdict", "answer_class__number").iterator()
    return [records.KeyRow(answers[item], verdict, number or 0) for item, verdict, number in rows]


def pooled_runs(campaign: Campaign, answers: dict[int, records.Answer]) -> dict[int, records.Run]:
    """The runs that are not withdrawn, by id. Read `answers` in the same `one_moment`."""
    runs = {
        run.pk: records.Run(run.name, run.team, [])
        for run in campaign.runs.filter(withdrawn=False).order_by("name")
    }
    responses = Response.objects.filter(run__in=runs).order_by("run", "pk")
    rows = responses.values_list("run", "item", "confidence", "line").iterator()
    for run, item, confidence, line in rows:
        runs[run].responses.append(records.Response(answers[item], confidence, line))
    return runs
