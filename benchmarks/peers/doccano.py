import io
import json
import secrets
import zipfile
from pathlib import Path

import requests

from benchmarks.installation import ApiSession, Installation, free_port, wait_for
from benchmarks.peers.work import VERDICTS, Task, Tool

KIND = "DocumentClassification"
# Its own `webserver` listens on every address, so the same application is started on loopback.
WEB = (
    "import sys, backend.cli as cli; from gunicorn.app.wsgiapp import run; "
    "sys.argv = ['gunicorn', '--bind', sys.argv[1], '--chdir', cli.base, 'config.wsgi']; run()"
)
COMMAND = "from backend.cli import main; main()"


class Doccano(Tool):
    """With one web process and one worker, its smallest footprint."""

    name = "doccano"

    def __init__(self, environment: Path, home: Path) -> None:
        python = environment / "bin" / "python"
        self.installation = Installation(home, [python, "-c"], DOCCANO_HOME=str(home))

    def start(self) -> None:
        account = {"username": "benchmark", "password": secrets.token_hex(8)}
        self.installation.run(COMMAND, "init")
        self.installation.run(COMMAND, "createuser", *(f"--{k}={v}" for k, v in account.items()))
        host = f"127.0.0.1:{free_port()}"
        self.installation.start(WEB, host)
        self.installation.start(COMMAND, "task", "--concurrency", 1)
        sign_in = f"http://{host}/v1/auth/login/"
        token = wait_for(lambda: requests.post(sign_in, account, timeout=60), self.name).json()
        self.api = ApiSession(f"http://{host}/v1/", token["key"])

    def prepare(self, project: str, tasks: list[Task], judged: bool = False) -> None:
        settings = {"project_type": KIND, "resourcetype": "TextClassificationProject"}
        settings |= {"name": project, "description": project}
        self.project = f"projects/{self.api.call('POST', 'projects', json=settings)['id']}"
        self.labels = {
            text: self.api.call("POST", f"{self.project}/category-types", json={"text": text})["id"]
            for text in VERDICTS
        }
        self.current: int | None = None
        self.judged = 0
        self.rows = "\n".join(
            json.dumps({"text": task.sentence, "label": [task.verdict] * judged}) for task in tasks
        )

    def import_text(self) -> None:
        """The text is part of each row."""

    def import_rows(self) -> None:
        files = {"filepond": ("tasks.jsonl", self.rows)}
        upload = self.api.call("POST", "fp/process/", files=files).decode()
        request = {"uploadIds": [upload], "format": "JSONL", "task": KIND}
        self.wait(self.api.call("POST", f"{self.project}/upload", json=request)["task_id"])

    def wait(self, job: str) -> None:
        wait_for(lambda: self.api.call("GET", f"tasks/status/{job}")["ready"], "doccano's job")

    def judge_and_get_next(self, verdict: str) -> None:
        if self.current:
            path = f"{self.project}/examples/{self.current}/categories"
            self.api.call("POST", path, json={"label": self.labels[verdict]})
            self.judged += 1
            self.previous = self.current
        page = self.api.call("GET", f"{self.project}/examples?limit=1&offset={self.judged}")
        self.current = page["results"][0]["id"]

    def mark_done(self) -> None:
        self.api.call("POST", f"{self.project}/examples/{self.previous}/states", json={})

    def find(self, text: str) -> int:
        params = {"q": text, "limit": 10}
        return self.api.call("GET", f"{self.project}/examples", params=params)["count"]

    def load_judged(self, project: str, tasks: list[Task]) -> None:
        self.prepare(project, tasks, judged=True)
        self.import_rows()

    def export(self) -> bytes:
        job = self.api.call("POST", f"{self.project}/download", json={"format": "JSONL"})["task_id"]
        self.wait(job)
        archive = self.api.call("GET", f"{self.project}/download", params={"taskId": job})
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            return b"".join(map(files.read, files.namelist()))
