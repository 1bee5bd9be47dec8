"""Getting ready for the web server and the worker, and starting them."""

import os
import socket
import sys
from typing import NoReturn

from django.conf import settings
from django.db import connection

from core.faults import Refused
from keywright import supervisor

LOOPBACK = "127.0.0.1"
LEAN = {
    # Django's checks would load every page into the worker.
    "CELERY_SKIP_CHECKS": "1",
    # Otherwise glibc keeps, for each thread, the most memory that the thread ever used.
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "1048576",
    # The same for the allocator that granian brings.
    "_RJEM_MALLOC_CONF": "narenas:1,dirty_decay_ms:0",
    # A folder that the user happens to be in must not shadow our packages.
    "PYTHONSAFEPATH": "1",
}


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise Refused(f"Cannot listen on {host}, port {port}: {error}. Try --port.") from error


def allow_host(host: str) -> str:
    """Let the children answer to the address they listen on. Returns the one to browse to."""
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    name = f"[{name}]" if ":" in name else name
    os.environ["KEYWRIGHT_HOSTS"] = f"{os.environ.get('KEYWRIGHT_HOSTS', '')} {name}"
    return name


def hand_over(plan: supervisor.Plan, *, share_memory: bool = False) -> NoReturn:
    """Become the supervisor of the plan's parts."""
    connection.close()
    # In a checkout the packages are found only from its folder.
    search_path = [str(settings.PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ.update(LEAN | os.environ | {"PYTHONPATH": os.pathsep.join(search_path)})
    # Only on Linux is a loaded program safe to fork.
    launches = share_memory and sys.platform == "linux"
    plan.hand_to("keywright.launcher" if launches else supervisor.__name__)
