from argparse import ArgumentParser
from typing import Any

from core.commands import DatabaseCommand
from core.people.actions import create_token, user_named


class Command(DatabaseCommand):
    help = "Print a new API token for a person."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        self.stdout.write(create_token("From the command line", actor=user_named(username)))
