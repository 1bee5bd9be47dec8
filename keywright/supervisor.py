"""Keeping the web server and the worker running, and stopping them together.

`serve` turns into this program, which leaves Django out and so holds a tenth of the memory.
"""

import json
import os
import signal
import socket
import sys
import time
from typing import NamedTuple, NoReturn, Self

PLAN = "KEYWRIGHT_PLAN"
STOP_SECONDS = 5
STOPPING = (signal.SIGINT, signal.SIGTERM)
PR_SET_PDEATHSIG = 1


class Plan(NamedTuple):
    """By name, each part's module and arguments, and the process ids of those that are running.

    The greeting is printed once `address` answers.
    """

    parts: dict[str, list[str]]
    running: dict[str, int]
    address: list[str] | None = None
    greeting: str = ""
    sign_ins: str = ""

    @classmethod
    def received(cls) -> Self:
        return cls(*json.loads(os.environ.pop(PLAN)))

    def hand_to(self, module: str) -> NoReturn:
        """Become that program. A stop waits for the supervisor, which has passwords to show."""
        signal.pthread_sigmask(signal.SIG_BLOCK, STOPPING)
        # Not in the arguments, which every user of the machine can read.
        os.environ[PLAN] = json.dumps(self)
        become([module])


def become(part: list[str]) -> NoReturn:
    os.execv(sys.executable, [sys.executable, "-m", *part])


def supervise(plan: Plan) -> None:
    """Start each part that is not running, and again whenever it ends.

    `Plan.hand_to` has blocked the stopping signals, so they wait to be seen here.
    """
    parts, running, address = plan.parts, plan.running, plan.address
    while True:
        for name in [name for name in parts if name not in running]:
            running[name] = fork() or become(parts[name])
        if address and is_listening(*address):
            print(plan.greeting, flush=True)
            address = None
        time.sleep(0.1)
        if signal.sigpending().intersection(STOPPING):
            break
        for name, code in reap(running):
            print(f"The {name} ended ({code}). Restarting it.", file=sys.stderr)
            time.sleep(1)
    stop(running)
    if address and plan.sign_ins:
        # The accounts exist by now, and no later start can show their passwords.
        print(plan.sign_ins)


def fork() -> int:
    """The child's process id, or in the child 0."""
    if not (pid := os.fork()):
        end_with_parent()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPPING)
    return pid


def end_with_parent() -> None:
    """Or a supervisor that is killed outright leaves the port taken. Only Linux offers this."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(signal.SIGTERM))


def is_listening(host: str, port: str) -> bool:
    try:
        socket.create_connection((host, int(port)), timeout=1).close()
    except OSError:
        return False
    return True


def reap(running: dict[str, int]) -> list[tuple[str, int]]:
    """Take out the parts that have ended, and give their names and exit codes."""
    ended = []
    for name, pid in list(running.items()):
        found, status = os.waitpid(pid, os.WNOHANG)
        if found:
            del running[name]
            ended.append((name, os.waitstatus_to_exitcode(status)))
    return ended


def stop(running: dict[str, int]) -> None:
    # A job that is cut short is taken up again at the next start.
    for ending in (signal.SIGTERM, signal.SIGKILL):
        for pid in running.values():
            os.kill(pid, ending)
        deadline = time.monotonic() + STOP_SECONDS
        while running and time.monotonic() < deadline:
            time.sleep(0.02)
            reap(running)


if __name__ == "__main__":
    supervise(Plan.received())
