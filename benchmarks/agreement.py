"""The agreement and review pages on the real 2013 pool, as more assessors judge all of it.

The first assessor is the official key. The others, and the annotators, are simulated from it.
"""

import argparse
import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--assessors", type=int, default=2, choices=range(1, 6))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(KEYWRIGHT_HOME=home, DJANGO_SETTINGS_MODULE="keywright.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        from benchmarks.agreement_campaign import measure

        measure(options.shared / "kbp/sf2013", options.assessors)


if __name__ == "__main__":
    main()
