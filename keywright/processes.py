"""The web server's and the worker's command lines, and starting them."""

import json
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
    # A folder that the user happens to be in must not shadow our packages.
    "PYTHONSAFEPATH": "1",
}


def web_command(host: str, port: int, processes: int = 1) -> list[str]:
    return [
        *(sys.executable, "-m", "granian", "keywright.wsgi:application", "--interface", "wsgi"),
        *("--host", host, "--port", str(port), "--workers", str(processes)),
        *("--blocking-threads", "8", "--log-level", "error", "--respawn-failed-workers"),
        *("--workers-kill-timeout", "3"),
    ]


def worker_command() -> list[str]:
    return [sys.executable, "-m", "keywright.worker"]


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


def hand_over(
    commands: dict[str, list[str]],
    address: list[str] | None = None,
    greeting: str = "",
    sign_ins: str = "",
) -> NoReturn:
    """Become the supervisor of these commands."""
    connection.close()
    # In a checkout the packages are found only from its folder.
    search_path = [str(settings.PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    # Not in the arguments, which every user of the machine can read: the greeting has passwords.
    plan = json.dumps(
        {"commands": commands, "address": address, "greeting": greeting, "sign_ins": sign_ins}
    )
    ours = {"PYTHONPATH": os.pathsep.join(search_path), supervisor.PLAN: plan}
    arguments = [sys.executable, "-m", supervisor.__name__]
    os.execve(sys.executable, arguments, LEAN | os.environ | ours)
