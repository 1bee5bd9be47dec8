from argparse import ArgumentParser
from typing import Any

from annotator.campaigns.access import campaign_named
from annotator.campaigns.models import Task
from annotator.kbp.keys import write_key
from annotator.kbp.links import write_gold
from assessment.linking.gold import gold_links, gold_state, linked_queries
from assessment.pool.key import key_rows
from assessment.runs.key_gaps import key_gaps
from core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Write a campaign's key to standard output, in its year's format."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        campaign = campaign_named(name)
        if campaign.task == Task.LINKING:
            linked = linked_queries(campaign)
            if (state := gold_state(linked)).provisional:
                held = f"{state.settled:,} of {state.queries:,} queries"
                self.warn([f"the gold file is provisional. It holds {held}; see Agreement."])
            self.stdout.write(write_gold(gold_links(linked).values()), ending="")
            return
        rows = key_rows(campaign)
        self.warn(key_gaps(campaign, rows))
        self.stdout.write(write_key(rows, campaign.rules), ending="")
