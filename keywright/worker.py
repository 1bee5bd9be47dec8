"""The worker's process. Celery's own command would load its interactive shell as well."""

import sys
import threading

from celery import signals

from keywright.celery import app


@signals.worker_ready.connect
def keep_watch(**_: object) -> None:
    from core.jobs import runner

    threading.Thread(target=runner.watch_forever, name="watch", daemon=True).start()


if __name__ == "__main__":
    worker = app.Worker(
        # Threads, so that a long import never keeps a re-rank waiting, at one process's memory.
        pool_cls="threads",
        concurrency=3,
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    sys.exit(worker.exitcode)
