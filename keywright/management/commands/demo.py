from argparse import ArgumentParser
from typing import Any

from keywright.demo.loading import demo_sign_ins
from keywright.management.commands import serve


class Command(serve.Command):
    help = "Load a fictional campaign, start everything, and print how to sign in as each role."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--load-only", action="store_true", help="load it and stop")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["load_only"]:
            self.stdout.write("\n".join(self.sign_in_lines()))
        else:
            super().handle(*args, **options)

    def sign_ins(self) -> list[tuple[str, str, str]]:
        self.stderr.write("Preparing the demo. All its people and documents are invented.", str)
        return [*demo_sign_ins(), *super().sign_ins()]
