from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from annotator.campaigns.actions import create_campaign
from annotator.campaigns.models import Task
from annotator.campaigns.queries import import_queries
from core.commands import DatabaseCommand
from core.wording import counted
from search.corpus.models import DEFAULT_CORPUS
from search.kb.models import DEFAULT_KB


class Command(DatabaseCommand):
    help = "Create a campaign from a file of queries."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--rules", type=int, required=True, metavar="YEAR")
        parser.add_argument("--queries", type=Path, required=True, metavar="FILE")
        parser.add_argument("--task", choices=Task.values, default=Task.SLOT_FILLING)
        parser.add_argument("--corpus", default=DEFAULT_CORPUS, metavar="NAME")
        parser.add_argument("--kb", default=DEFAULT_KB, metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        with transaction.atomic():
            actor = create_campaign(
                name,
                options["rules"],
                task=Task(options["task"]),
                corpus=options["corpus"],
                kb=options["kb"],
                actor=None,
            )
            queries = import_queries([options["queries"]], actor=actor)
        self.stdout.write(f"Created {name} with {counted(len(queries), 'query', 'queries')}.")
