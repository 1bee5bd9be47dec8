from argparse import ArgumentParser
from typing import Any

from annotator.kbp.keys import write_key
from assessment.pool.key import key_rows
from assessment.runs.access import slot_filling_campaign
from assessment.runs.key_gaps import key_gaps
from core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Write a campaign's key to standard output, in its year's format."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        campaign = slot_filling_campaign(name)
        rows = key_rows(campaign)
        self.warn(key_gaps(campaign, rows))
        self.stdout.write(write_key(rows, campaign.rules), ending="")
