import json
import secrets
from pathlib import Path
from typing import Any

import requests
from playwright.sync_api import Page

from benchmarks.installation import ApiSession, Installation, free_port, wait_for
from benchmarks.peers.work import VERDICTS, Task, Tool

CHOICES = "".join(f'<Choice value="{verdict}"/>' for verdict in VERDICTS)
LAYOUT = (
    '<View><Text name="text" value="$text"/>'
    f'<Choices name="verdict" toName="text">{CHOICES}</Choices></View>'
)
USER = "benchmark@example.org"
OFFLINE = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
}


def annotation(verdict: str) -> dict[str, Any]:
    chosen = {"from_name": "verdict", "to_name": "text", "type": "choices"}
    return {"result": [chosen | {"value": {"choices": [verdict]}}]}


class LabelStudio(Tool):
    name = "Label Studio"

    def __init__(self, environment: Path, home: Path) -> None:
        self.installation = Installation(home, [environment / "bin" / "label-studio"], **OFFLINE)
        self.password = secrets.token_hex(8)

    def start(self) -> None:
        port, token = free_port(), secrets.token_hex(20)
        self.installation.start(
            *("start", "--no-browser", "--data-dir", self.installation.home, "--port", port),
            *("--internal-host", "127.0.0.1", "--log-level", "ERROR", "--username", USER),
            *("--password", self.password, "--user-token", token, "--enable-legacy-api-token"),
        )
        self.address = f"http://127.0.0.1:{port}"
        wait_for(lambda: requests.get(f"{self.address}/health", timeout=60).ok, self.name, 300)
        self.api = ApiSession(f"{self.address}/api/", token)

    def prepare(self, project: str, tasks: list[Task], judged: bool = False) -> None:
        created = self.api.call(
            "POST", "projects/", json={"title": project, "label_config": LAYOUT}
        )
        self.project = created["id"]
        self.current: int | None = None
        self.rows = json.dumps(
            [
                {"data": {"text": task.sentence, "filler": task.filler}}
                | ({"annotations": [annotation(task.verdict)]} if judged else {})
                for task in tasks
            ]
        )

    def import_text(self) -> None:
        """The text is part of each row."""

    def import_rows(self) -> None:
        headers = {"Content-Type": "application/json"}
        self.api.call("POST", f"projects/{self.project}/import", data=self.rows, headers=headers)

    def judge_and_get_next(self, verdict: str) -> None:
        if self.current:
            self.api.call("POST", f"tasks/{self.current}/annotations/", json=annotation(verdict))
        self.current = self.api.call("GET", f"projects/{self.project}/next/")["id"]

    def find(self, text: str) -> int:
        test = {"filter": "filter:tasks:data.filler", "operator": "contains", "type": "String"}
        query = {"filters": {"conjunction": "and", "items": [test | {"value": text}]}}
        params = {"project": self.project, "page_size": 30, "query": json.dumps(query)}
        return self.api.call("GET", "tasks/", params=params)["total"]

    def load_judged(self, project: str, tasks: list[Task]) -> None:
        self.prepare(project, tasks, judged=True)
        self.import_rows()

    def export(self) -> bytes:
        return self.api.call("GET", f"projects/{self.project}/export?exportType=TSV")

    def open_desk(self, page: Page) -> list[str]:
        page.goto(f"{self.address}/user/login/")
        page.fill("#email", USER)
        page.fill("#password", self.password)
        with page.expect_navigation():
            page.press("#password", "Enter")
        page.goto(f"{self.address}/projects/{self.project}/data?labeling=1")
        return ["4", "Control+Enter"]

    def shown_task_selector(self) -> str:
        return ".lsf-htx-richtext"
