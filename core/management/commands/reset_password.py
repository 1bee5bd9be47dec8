from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from core.commands import DatabaseCommand
from core.people.actions import password_reset_path


class Command(DatabaseCommand):
    help = "Print a link at which a person chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        site = settings.KEYWRIGHT_URL or "http://127.0.0.1:8000"
        self.stdout.write(site + password_reset_path(username, actor=None))
