"""The `keywright` command, which `manage.py` also runs."""

import io
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # Another project's settings may be in the environment; they are never ours.
    os.environ["DJANGO_SETTINGS_MODULE"] = "keywright.settings"
    # A key is UTF-8, whatever the terminal's locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # The home holds licensed text and sessions, and may be a folder that others can enter.
    os.umask(0o077)
    execute_from_command_line()
