"""Fitting the classes of an imported key to those that a campaign already has."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from annotator.campaigns.models import Campaign
from annotator.kbp.records import ACCEPTED, KeyRow
from assessment.pool.models import AnswerClass, Placement
from core.database import insert_rows
from core.people.models import User

ClassName = tuple[str, str, int]  # query id, slot, number


def place_rows(campaign: Campaign, rows: Mapping[int, KeyRow], assessor: User) -> list[int]:
    """Place the items as the rows, which are by item id, do. Returns those that moved."""
    anyones: dict[int, int | None] = {}
    own: dict[int, int | None] = {}
    placements = Placement.objects.filter(item__campaign=campaign, on_gold=False).order_by("pk")
    for item, placer, class_id in placements.values_list("item", "assessor", "answer_class"):
        anyones[item] = class_id
        if placer == assessor.pk:
            own[item] = class_id
    names = {
        item: (row.answer.query, row.answer.slot, row.class_number)
        for item, row in rows.items()
        if row.verdict in ACCEPTED and row.class_number
    }
    existing = _class_ids(campaign)
    matched = _match(names, anyones | own, existing, set(own.values()))
    labels: dict[ClassName, str] = {}
    for item, name in names.items():
        if name not in matched:
            labels.setdefault(name, rows[item].answer.filler)
    matched |= _create(campaign, labels, existing)
    wanted = {item: matched[names[item]] if item in names else None for item in rows}
    moved = [item for item, class_id in wanted.items() if class_id != own.get(item)]
    insert_rows(
        Placement,
        ("item_id", "assessor_id", "answer_class_id"),
        ((item, assessor.pk, wanted[item]) for item in moved),
    )
    return moved


def _match(
    names: Mapping[int, ClassName],
    placed: Mapping[int, int | None],
    existing: Mapping[ClassName, int],
    own_classes: set[int | None],
) -> dict[ClassName, int]:
    """Pair classes one to one, those that share most items first.

    Failing that, a number means what it did in the same assessor's earlier files.
    """
    shared = Counter((name, known) for item, name in names.items() if (known := placed.get(item)))
    same_number = [
        (name, existing[name])
        for name in names.values()
        if name in existing and existing[name] in own_classes
    ]
    matched: dict[ClassName, int] = {}
    taken = set()
    for name, class_id in [*(pair for pair, _ in shared.most_common()), *same_number]:
        if name not in matched and class_id not in taken:
            matched[name] = class_id
            taken.add(class_id)
    return matched


def _create(
    campaign: Campaign, labels: Mapping[ClassName, str], existing: Mapping[ClassName, int]
) -> dict[ClassName, int]:
    """A class keeps its number where that is free, since lenient scores depend on the numbers."""
    query_ids = dict(campaign.queries.values_list("code", "pk"))
    highest: defaultdict[tuple[str, str], int] = defaultdict(int)
    for query, slot, number in (*existing, *labels):
        highest[query, slot] = max(highest[query, slot], number)
    classed = {name[:2] for name in existing}
    numbered = {}
    for name in labels:
        query, slot, number = name
        if name in existing:
            number = highest[query, slot] = highest[query, slot] + 1
        numbered[name] = query, slot, number
    insert_rows(
        AnswerClass,
        ("query_id", "slot", "number", "label", "compared"),
        (
            # Nobody has seen it beside the classes that the slot had before.
            (query_ids[query], slot, number, labels[name], (query, slot) not in classed)
            for name, (query, slot, number) in numbered.items()
        ),
    )
    ids = _class_ids(campaign)
    return {name: ids[stored] for name, stored in numbered.items()}


def _class_ids(campaign: Campaign) -> dict[ClassName, int]:
    classes = AnswerClass.objects.filter(query__campaign=campaign)
    return {row[1:]: row[0] for row in classes.values_list("pk", "query__code", "slot", "number")}
