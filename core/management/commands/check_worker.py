from typing import Any

from core.commands import DatabaseCommand
from core.faults import Refused
from core.jobs.status import worker_is_up


class Command(DatabaseCommand):
    help = "Exit with 0 if a worker has reported in the last few seconds, for health checks."

    def handle(self, *args: Any, **options: Any) -> None:
        if not worker_is_up():
            raise Refused("No worker is running.")
        self.stdout.write("A worker is running.")
