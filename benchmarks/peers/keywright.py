import sys
import uuid
from pathlib import Path

from playwright.sync_api import Page

from annotator.kbp import records
from annotator.kbp.answers import make_answer
from annotator.kbp.keys import write_key
from annotator.kbp.queries import write_queries
from annotator.kbp.rules import rules_for
from annotator.kbp.runs import write_run
from benchmarks.installation import MANAGE, ApiSession, Installation, wait_for
from benchmarks.peers.work import TASKS_A_DOCUMENT, VERDICTS, Task, Tool

RULES = rules_for(2014)
LETTERS = dict(zip(VERDICTS, "CXRW", strict=True))


class Keywright(Tool):
    """With its defaults, so the model re-ranks the pool in the background as it is judged."""

    name = "Keywright"

    def __init__(self, environment: Path | None, home: Path) -> None:
        python = environment / "bin" / "python" if environment else sys.executable
        self.installation = Installation(home, [python, *MANAGE[1:]])

    def start(self) -> None:
        self.address = self.installation.serve()
        self.token = self.installation.run("create_token", "admin")
        wait_for(lambda: not self.installation.attempt("check_worker").returncode, "the worker")

    def prepare(self, project: str, tasks: list[Task]) -> None:
        site = ApiSession(f"{self.address}/api/", self.token)
        site.call("POST", "campaigns/", json={"name": project, "year": RULES.year})
        self.project = project
        self.api = ApiSession(f"{site.root}campaigns/{project}/", self.token)
        roles = {"username": "admin", "roles": ["coordinator", "assessor"]}
        self.api.call("PUT", "people/", json=roles)
        self.current: str | None = None

        queries: dict[str, records.Query] = {}
        documents: dict[str, str] = {}
        self.answers = []
        for task in tasks:
            docid = f"D{task.number // TASKS_A_DOCUMENT}"
            before = documents.get(docid, f'<DOC id="{docid}">\n')
            documents[docid] = f"{before}{task.sentence}\n"
            entity, filler, sentence = (
                records.Span(
                    docid, at := len(before) + task.sentence.index(text), at + len(text) - 1
                )
                for text in (task.entity, task.filler, task.sentence)
            )
            query = records.Query(f"Q{len(queries)}", task.entity, "PER", *entity)
            query = queries.setdefault(task.entity, query)
            slot = "per:employee_or_member_of"
            self.answers.append(
                make_answer(RULES, query.id, slot, task.filler, [filler], [sentence])
            )
        self.documents = "".join(f"{text}</DOC>\n" for text in documents.values())
        responses = [records.Response(answer, 0.5, 0) for answer in self.answers]
        self.run = write_run(records.Run("system_1", "system", responses), RULES)
        self.upload("queries/", "files", write_queries(queries.values(), RULES))

    def upload(self, path: str, field: str, content: str) -> None:
        job = self.api.finished(self.api.call("POST", path, files={field: ("system_1", content)}))
        if job["state"] != "done":
            raise RuntimeError(job)

    def import_text(self) -> None:
        self.upload("corpus/", "files", self.documents)

    def import_rows(self) -> None:
        self.upload("runs/", "files", self.run)

    def judge_and_get_next(self, verdict: str) -> None:
        if self.current:
            judgment = {"key": uuid.uuid4().hex, "item": self.current, "verdict": LETTERS[verdict]}
            served = self.api.call("POST", "judgments/", json=judgment)["next"]
        else:
            served = self.api.call("POST", "queue/", json={})
        self.current = served["cards"][0]["item"]

    def find(self, text: str) -> int:
        return self.api.call("GET", "responses/", params={"text": text})["total"]

    def load_judged(self, project: str, tasks: list[Task]) -> None:
        self.prepare(project, tasks)
        self.import_text()
        self.import_rows()
        rows = [
            records.KeyRow(answer, verdict, (task.number + 1) * (verdict in records.ACCEPTED), "C")
            for answer, task in zip(self.answers, tasks, strict=True)
            if (verdict := LETTERS[task.verdict])
        ]
        self.upload("key/", "file", write_key(rows, RULES))

    def export(self) -> bytes:
        return self.api.call("GET", "key/")

    def open_desk(self, page: Page) -> list[str]:
        page.goto(f"{self.address}/sign-in/?next=/c/{self.project}/assess/")
        page.fill("[name=username]", "admin")
        page.fill(
            "[name=password]", self.installation.log.read_text().split("password: ")[1].split()[0]
        )
        with page.expect_navigation():
            page.keyboard.press("Enter")
        return ["w"]

    def shown_task_selector(self) -> str:
        return "#filler"
