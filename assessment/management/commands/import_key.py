from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.campaigns.access import operator
from assessment.runs.access import slot_filling_campaign
from assessment.runs.keys import import_key
from core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Load a key's rows as judgments."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("key", type=Path)
        parser.add_argument(
            "--assessor", default="", metavar="WHO", help="the person or site that made them"
        )

    def handle(self, *args: Any, name: str, key: Path, assessor: str, **options: Any) -> None:
        loaded, warnings = import_key(key, assessor, actor=operator(slot_filling_campaign(name)))
        self.warn(warnings)
        self.stdout.write(str(loaded))
