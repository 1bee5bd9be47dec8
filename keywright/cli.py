"""The `keywright` command, which `manage.py` also runs."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    # Another project's settings may be in the environment; they are never ours.
    os.environ["DJANGO_SETTINGS_MODULE"] = "keywright.settings"
    execute_from_command_line()
