"""Starting the web server and the worker, and stopping them together."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable

from django.conf import settings

from core.faults import Refused

logger = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
STOP_SECONDS = 5


def web_command(host: str, port: int, processes: int = 1) -> list[str]:
    return [
        *(sys.executable, "-m", "granian", "keywright.wsgi:application", "--interface", "wsgi"),
        *("--host", host, "--port", str(port), "--workers", str(processes)),
        *("--blocking-threads", "8", "--log-level", "error", "--respawn-failed-workers"),
        *("--workers-kill-timeout", "3"),
    ]


def worker_command() -> list[str]:
    # Threads, so that a long import never keeps a re-rank waiting, at one process's memory.
    return [
        *(sys.executable, "-m", "celery", "--quiet", "--app", "keywright.celery", "worker"),
        *("--pool", "threads", "--concurrency", "3", "--loglevel", "warning"),
        *("--without-gossip", "--without-mingle", "--without-heartbeat"),
    ]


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


def supervise(commands: list[list[str]], started: Callable[[], None] = lambda: None) -> None:
    """Run the commands, restarting any that ends, until this process is told to stop."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # In a checkout the packages are found only from its folder.
    search_path = [str(settings.PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}
    children = [subprocess.Popen(command, env=environment) for command in commands]
    try:
        started()
        while True:
            time.sleep(1)
            for place, child in enumerate(children):
                if child.poll() is not None:
                    logger.error("%s ended (%s); restarting it", commands[place][2], child.poll())
                    children[place] = subprocess.Popen(commands[place], env=environment)
    except KeyboardInterrupt:
        pass
    finally:
        stop(children)


def stop(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            # A job that is cut short is taken up again at the next start.
            child.kill()


def wait_until_listening(host: str, port: int) -> None:
    for _ in range(600):
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            return
    raise Refused("The web server did not start. Its messages are above.")
