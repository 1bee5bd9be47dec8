"""The flags of the commands that work on runs with no campaign."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from annotator.kbp.queries import read_queries
from annotator.kbp.records import Query
from annotator.kbp.rules import YEARS, Rules, rules_for
from annotator.kbp.slots import ENTITY_TYPES, Slot


def add_task_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("runs", metavar="RUN", nargs="+", type=Path)
    parser.add_argument("--rules", required=True, type=int, choices=YEARS, help="the year")
    parser.add_argument("--queries", required=True, type=Path, metavar="FILE")
    parser.add_argument(
        "--slot",
        action="append",
        default=[],
        type=_own_slot,
        metavar="NAME[=single]",
        help="a campaign's own slot, such as per:awards or org:ticker=single; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def read_task(options: Mapping[str, Any]) -> tuple[Rules, list[Query]]:
    return rules_for(options["rules"]).with_slots(options["slot"]), read_queries(options["queries"])


def _own_slot(text: str) -> Slot:
    name, _, quantity = text.partition("=")
    entity_type = name.partition(":")[0].upper()
    if entity_type not in ENTITY_TYPES or quantity not in ("", "single", "list"):
        raise ArgumentTypeError("write it as per:awards or org:ticker=single")
    return Slot(name, entity_type, single=quantity == "single")
