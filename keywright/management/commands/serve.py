from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from core.commands import DatabaseCommand
from core.faults import Refused
from core.people.actions import create_first_administrator
from keywright import processes
from keywright.supervisor import Plan


class Command(DatabaseCommand):
    help = "Create or upgrade the database, then run the web server and a worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=processes.LOOPBACK)
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--processes", type=int, default=1, help="web processes")
        parser.add_argument("--only", choices=["web", "worker"], help="run just this part")

    def handle(self, *args: Any, host: str, port: int, only: str | None, **options: Any) -> None:
        worker = {"worker": ["keywright.worker"]}
        if only == "worker":
            processes.hand_over(Plan(worker, {}))
        if min(port, options["processes"]) < 1:
            raise Refused("--port and --processes must be at least 1.")
        processes.check_port(host, port)
        address = f"http://{processes.allow_host(host)}:{port}"
        sign_ins = self.sign_in_lines()
        greeting = [
            f"Keywright is at {settings.KEYWRIGHT_URL or address}/",
            *sign_ins,
            "Press Ctrl-C to stop.",
        ]
        web = {"web server": ["keywright.web", host, str(port), str(options["processes"])]}
        parts = web if only else web | worker
        plan = Plan(parts, {}, [host, str(port)], "\n".join(greeting), "\n".join(sign_ins))
        processes.hand_over(plan, share_memory=not only and options["processes"] == 1)

    def sign_in_lines(self) -> list[str]:
        return [
            f"  {role:<14} user name: {username:<18} password: {password}"
            for role, username, password in self.sign_ins()
        ]

    def sign_ins(self) -> list[tuple[str, str, str]]:
        """Role, user name and password of each account that this start made."""
        created = create_first_administrator()
        return [("Administrator", *created)] if created else []
