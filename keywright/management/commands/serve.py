from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connection

from core.commands import DatabaseCommand
from core.people.actions import create_first_administrator
from keywright import processes


class Command(DatabaseCommand):
    help = "Create or upgrade the database, then run the web server and a worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=processes.LOOPBACK)
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--processes", type=int, default=1, help="web processes")
        parser.add_argument("--only", choices=["web", "worker"], help="run just this part")

    def handle(self, *args: Any, host: str, port: int, only: str | None, **options: Any) -> None:
        if only == "worker":
            connection.close()
            processes.supervise([processes.worker_command()])
            return
        processes.check_port(host, port)
        address = f"http://{processes.allow_host(host)}:{port}"
        sign_ins = self.sign_ins()
        connection.close()

        def announce() -> None:
            processes.wait_until_listening(host, port)
            self.stdout.write(f"Keywright is at {settings.KEYWRIGHT_URL or address}/")
            self.write_sign_ins(sign_ins)
            self.stdout.write("Press Ctrl-C to stop.")
            self.stdout.flush()

        web = processes.web_command(host, port, options["processes"])
        processes.supervise([web] if only else [web, processes.worker_command()], announce)

    def write_sign_ins(self, sign_ins: list[tuple[str, str, str]]) -> None:
        for role, username, password in sign_ins:
            self.stdout.write(f"  {role:<14} user name: {username:<18} password: {password}")

    def sign_ins(self) -> list[tuple[str, str, str]]:
        """Role, user name and password of each account that this start made."""
        created = create_first_administrator()
        return [("Administrator", *created)] if created else []
