from typing import Any

from django.core.management.base import CommandParser

from annotator.campaigns.access import campaign_named, operator
from annotator.selection.tagging import DEFAULT_MIN_DOCUMENTS, tag_names
from core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Tag the names in a campaign's corpus, so that queries can be chosen from them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="NAME")
        parser.add_argument("--model", default="", help="a tagger on a model hub, or its folder")
        parser.add_argument("--min-documents", type=int, default=DEFAULT_MIN_DOCUMENTS, metavar="N")
        parser.add_argument("--max-documents", type=int, metavar="N", help="default: all")

    def handle(self, *args: Any, **options: Any) -> None:
        actor = operator(campaign_named(options["campaign"]))
        chosen = {name: options[name] for name in ("model", "min_documents", "max_documents")}
        with self.progress() as progress:
            done = tag_names(progress=progress, actor=actor, **chosen)
        self.stdout.write(done)
