from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.campaigns.access import campaign_named, operator
from annotator.campaigns.models import Task
from assessment.linking.runs import import_gold
from assessment.runs.keys import import_key
from core.commands import DatabaseCommand
from core.faults import Refused


class Command(DatabaseCommand):
    help = "Load a key's rows as judgments."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("key", type=Path)
        parser.add_argument(
            "--assessor", default="", metavar="WHO", help="the person or site that made them"
        )

    def handle(self, *args: Any, name: str, key: Path, assessor: str, **options: Any) -> None:
        actor = operator(campaign_named(name))
        if actor.campaign.task == Task.LINKING:
            if assessor:
                raise Refused("A gold file's links stand as they are. Leave out --assessor.")
            self.stdout.write(import_gold(key, actor=actor).message)
            return
        loaded, warnings = import_key(key, assessor, actor=actor)
        self.warn(warnings)
        self.stdout.write(str(loaded))
