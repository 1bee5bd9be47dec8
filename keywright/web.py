"""The web server's process."""

import signal
import sys
from typing import Any

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import MPServer, MTServer

# For the requests under way at a stop. A stalled one would keep the process for ever.
LAST_SECONDS = 3


class OneProcess(MTServer):
    """Serves from this process, as granian does on free-threaded Python.

    Elsewhere it would add a parent and a resource tracker, to do what our supervisor does.
    """

    def _check_gil(self) -> None:
        """Granian wants the GIL off so that its workers run in parallel. We have only one."""

    def signal_handler_interrupt(self, *args: Any, **kwargs: Any) -> None:
        signal.alarm(LAST_SECONDS)
        super().signal_handler_interrupt(*args, **kwargs)


def serve(host: str, port: int, processes: int) -> None:
    kind = OneProcess if processes == 1 else MPServer
    kind(
        "keywright.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=8,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=None if processes == 1 else LAST_SECONDS,
    ).serve()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
