from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.campaigns.access import campaign_named, operator
from annotator.campaigns.models import Task
from annotator.kbp.runs import Severity, count_findings
from assessment.linking.runs import import_link_runs
from assessment.runs.actions import add_runs
from assessment.runs.importing import check_runs
from core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Check runs and add them to a campaign's pool: all of them, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("runs", metavar="RUN", nargs="+", type=Path)
        parser.add_argument("--manual", action="store_true", help="people made these runs")
        parser.add_argument(
            "--replace", action="store_true", help="replace runs that have the same names"
        )

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        campaign = campaign_named(name)
        if campaign.task == Task.LINKING:
            paths, replace = options["runs"], options["replace"]
            imported = import_link_runs(paths, replace=replace, actor=operator(campaign))
            self.warn(imported.warnings)
            self.stdout.write(imported.message)
            return
        with self.progress() as progress:
            runs, findings = check_runs(campaign, options["runs"], progress)
            pooled = add_runs(
                runs, manual=options["manual"], replace=options["replace"], actor=operator(campaign)
            )
        # Real runs have thousands of tolerated lines, which would bury the rest.
        shown = [
            fault
            for severity, fault in findings
            if severity is not Severity.TOLERATED or not fault.line or options["verbosity"] > 1
        ]
        self.warn(shown)
        if len(shown) < len(findings):
            self.warn([f"faults: {count_findings(findings)}. Add -v 2 to list them all."])
        self.stdout.write(str(pooled))
