"""Keywright as a user runs it: real commands and servers, on loopback, in a home of their own."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any, Self, TypeVar

import requests

MANAGE = (sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py"))
INHERITED_SETTINGS = ("DATABASE_URL", "REDIS_URL", "KEYWRIGHT_URL", "DJANGO_ALLOW_ASYNC_UNSAFE")

Result = TypeVar("Result")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(check: Callable[[], Result | None], what: str, seconds: float = 120) -> Result:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if result := check():
                return result
        time.sleep(0.02)
    raise TimeoutError(f"Waited {seconds} s for {what}")


class Installation:
    """`program` is the command to drive, and `settings` are its environment variables."""

    def __init__(self, home: Path, program: Sequence[str | Path] = MANAGE, **settings: str) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self.home = home
        self.program = program
        self.log = home / "servers.log"
        self.processes: list[subprocess.Popen[bytes]] = []
        inherited = {
            name: os.environ[name] for name in os.environ if name not in INHERITED_SETTINGS
        }
        self.environment = inherited | {"KEYWRIGHT_HOME": str(home)} | settings

    def attempt(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, cwd=self.home, capture_output=True, encoding="utf-8"
        )

    def run(self, *arguments: object) -> str:
        """A command's standard output."""
        finished = self.attempt(*arguments)
        if finished.returncode:
            raise RuntimeError(f"{arguments} failed:\n{finished.stderr}")
        return finished.stdout

    def start(self, *arguments: object) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [*self.program, *map(str, arguments)],
                env=self.environment,
                cwd=self.home,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def serve(self, *arguments: object, port: int | None = None) -> str:
        """Start `serve`, or another command that serves, and return its address once it answers."""
        port = port or free_port()
        self.start(*(arguments or ["serve"]), "--port", port)
        address = f"http://127.0.0.1:{port}"
        wait_for(lambda: requests.get(f"{address}/healthz", timeout=60).ok, "the web server")
        return address

    def kill(self, process: subprocess.Popen[bytes]) -> None:
        """As a power cut would: the process and its children, with no warning."""
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self.processes.remove(process)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        for process in list(self.processes):
            self.kill(process)


class ApiSession(requests.Session):
    """Signed in by token. Paths are under `root`, such as a campaign's API."""

    def __init__(self, root: str, token: str) -> None:
        super().__init__()
        self.root = root
        self.trust_env = False
        self.headers["Authorization"] = f"Token {token.strip()}"

    def call(self, method: str, path: str, **options: Any) -> Any:
        answer = self.request(method, self.root + path, timeout=120, **options)
        if not answer.ok:
            raise RuntimeError(f"{method} {path}: {answer.status_code} {answer.text[:500]}")
        is_json = answer.headers.get("Content-Type", "").startswith("application/json")
        return answer.json() if is_json else answer.content

    def finished(self, job: dict[str, Any], seconds: float = 120) -> dict[str, Any]:
        def outcome() -> dict[str, Any] | None:
            now = self.call("GET", f"jobs/{job['id']}/")
            return now if now["state"] in ("done", "failed") else None

        return wait_for(outcome, job["title"], seconds)
