import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.installation import free_port, wait_for
from tests.campaigns import FIRST, newswire
from tests.system import crowd

NEW_DOCUMENTS = 20_000
LATE_RUN = f"SF_2\torg:parents\tlate\t{FIRST}:0-9\tKelp\t{FIRST}:0-3\t0.5\n"


def on_server(keywright, function):
    script = f"from tests.system import crowd; crowd.{function.__name__}()"
    return json.loads(keywright.run("shell", "--no-imports", "--command", script))


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_fifty_people_lose_nothing_while_web_worker_and_redis_are_killed(
    install, redis, database, tmp_path
):
    keywright = install(database, REDIS_URL=redis.url)
    ports = [free_port(), free_port()]
    addresses = [keywright.serve("serve", "--only", "web", port=port) for port in ports]
    webs = list(keywright.processes)
    workers = [keywright.start("serve", "--only", "worker") for _ in range(2)]
    coordinator, *people = [
        crowd.Person(addresses[:: 1 if number % 2 else -1], token)
        for number, token in enumerate(on_server(keywright, crowd.set_up))
    ]
    annotators, assessors = people[: crowd.ANNOTATORS], people[crowd.ANNOTATORS :]

    def upload(path, name, content):
        return coordinator.api.call("POST", path, files={"files": (name, content)})

    def saved(group):
        return sorted(key for person in group for key in person.saved)

    text = "\n".join(newswire(f"NEW.{n}", f"Zephyr number {n}.") for n in range(NEW_DOCUMENTS))
    importing = upload("corpus/", "more.sgm", text)
    wait_for(lambda: coordinator.call("GET", f"jobs/{importing['id']}/")["done"], "progress")
    for worker in workers:
        keywright.kill(worker)
        keywright.start("serve", "--only", "worker")
    assert coordinator.call("GET", f"jobs/{importing['id']}/")["state"] == "running"

    with ThreadPoolExecutor(len(people)) as threads:
        work = [threads.submit(person.annotate) for person in annotators]
        work += [threads.submit(person.assess) for person in assessors]
        for number, (web, port) in enumerate(zip(webs, ports, strict=True), 1):
            wait_for(lambda least=number * 80: len(saved(people)) > least, "work")
            keywright.kill(web)
            keywright.serve("serve", "--only", "web", port=port)
        before_backup = saved(assessors)
        keywright.run("backup", tmp_path / "midway.zip")
        redis.kill(*redis.processes)
        coordinator.call("GET", "jobs/")
        late = upload("runs/", "late_1", LATE_RUN)
        redis.launch()
        for task in work:
            task.result()
    for job in (importing, late):
        assert coordinator.api.finished(job)["state"] == "done"
    for person in assessors:
        person.assess()
    wait_for(
        lambda: all(job["state"] == "done" for job in coordinator.call("GET", "jobs/")), "jobs"
    )

    end = on_server(keywright, crowd.stored)
    assert end["judgments"] == saved(assessors)
    assert end["fills"] == saved(annotators)
    assert end["judged items"] == len(end["judgments"]) == crowd.ITEMS + crowd.FILLS_EACH + 1
    assert set(Counter(item for person in assessors for item in person.served).values()) == {1}
    assert (end["open seats"], end["unfinished jobs"]) == (0, [])
    assert end["documents"] == NEW_DOCUMENTS + 2
    assert json.loads(keywright.run("search", "zephyr", "--json"))["total"] == NEW_DOCUMENTS
    assert sorted(end["runs"].values()) == [1, *[crowd.FILLS_EACH] * crowd.ANNOTATORS, crowd.ITEMS]
    assert "locked" not in keywright.log.read_text()

    copy = install()
    copy.run("restore", tmp_path / "midway.zip")
    midway = on_server(copy, crowd.stored)
    assert set(before_backup) <= set(midway["judgments"]) <= set(end["judgments"])
    assert midway["judged items"] == len(midway["judgments"])
