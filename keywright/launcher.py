"""Starting the web server and the worker from one loaded program, so that they share its memory.

It then turns into the supervisor. A part that is restarted later loads a copy of its own.
"""

import gc
import runpy
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import django

from keywright import supervisor

# Only what both parts use. What one of them changes, the other is left with a copy of.
SHARED = (
    "keywright.celery",
    "celery.app.amqp",
    "celery.backends.base",
    "celery.events.dispatcher",
    "django.db.models.sql.compiler",
    "rapidfuzz",
    "assessment.ordering.reports",
    "assessment.runs.importing",
    "assessment.runs.keys",
)


def launch(plan: supervisor.Plan) -> None:
    try:
        load_shared()
    except Exception:
        # The supervisor must still run, to show the first passwords and to try again.
        traceback.print_exc()
        plan.hand_to(supervisor.__name__)
    for name, part in plan.parts.items():
        if not (pid := supervisor.fork()):
            return run_part(*part)
        plan.running[name] = pid
    plan.hand_to(supervisor.__name__)


def load_shared() -> None:
    django.setup()
    for module in SHARED:
        import_module(module)
    # A collection writes to every object that it visits, which would end the sharing.
    gc.collect()
    gc.freeze()


def run_part(module: str, *arguments: str) -> None:
    # The parts keep this program's command line, so `top` needs a name to tell them apart.
    with suppress(OSError):
        Path("/proc/self/comm").write_text(module.rpartition(".")[2])
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    launch(supervisor.Plan.received())
