"""Keeping the web server and the worker running, and stopping them together.

`serve` turns into this program, which leaves Django out and so holds a tenth of the memory.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import time

PLAN = "KEYWRIGHT_PLAN"
STOP_SECONDS = 5
STOPPING = (signal.SIGINT, signal.SIGTERM)
PR_SET_PDEATHSIG = 1


def supervise(
    commands: dict[str, list[str]], address: list[str] | None, greeting: str, sign_ins: str
) -> None:
    """Restart any command that ends. The greeting is printed once `address` answers."""
    for stopping in STOPPING:
        signal.signal(stopping, signal.default_int_handler)
    children = {name: start(command) for name, command in commands.items()}
    try:
        while True:
            if address and is_listening(*address):
                print(greeting, flush=True)
                address = None
            time.sleep(0.1 if address else 1)
            for name, child in children.items():
                if child.poll() is not None:
                    print(f"The {name} ended ({child.poll()}). Restarting it.", file=sys.stderr)
                    children[name] = start(commands[name])
    except KeyboardInterrupt:
        pass
    finally:
        stop(list(children.values()))
        if address and sign_ins:
            # The accounts exist by now, and no later start can show their passwords.
            print(sign_ins)


def start(command: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, preexec_fn=end_with_parent)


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


def stop(children: list[subprocess.Popen[bytes]]) -> None:
    for stopping in STOPPING:
        signal.signal(stopping, signal.SIG_IGN)
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            # A job that is cut short is taken up again at the next start.
            child.kill()


if __name__ == "__main__":
    supervise(**json.loads(os.environ.pop(PLAN)))
