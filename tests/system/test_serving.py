import json
import os
import re
import socket
import stat
import sys

import psutil
import pytest
import requests

from annotator.kbp.queries import write_queries
from annotator.kbp.rules import rules_for
from benchmarks.installation import ApiSession, free_port, wait_for
from tests.campaigns import DOCUMENTS, QUERIES


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_real_worker_imports_what_the_web_server_was_given(install, request, database):
    broker = {"REDIS_URL": request.getfixturevalue("redis").url} if database == "postgres" else {}
    keywright = install(database, **broker)
    address = keywright.serve()
    token = keywright.run("create_token", "admin")
    ApiSession(f"{address}/api/", token).call(
        "POST", "campaigns/", json={"name": "c", "year": 2014}
    )
    api = ApiSession(f"{address}/api/campaigns/c/", token)

    for path, content in [
        ("corpus/", "\n".join(DOCUMENTS.values())),
        ("queries/", write_queries(QUERIES, rules_for(2014))),
    ]:
        job = api.finished(api.call("POST", path, files={"files": ("upload", content)}))
        assert job["state"] == "done", job

    assert api.call("GET", "queries/")["total"] == 2
    assert json.loads(keywright.run("search", "Tessaly", "--corpus", "c", "--json"))["total"] == 1
    assert "running" in keywright.run("check_worker")
    assert "Traceback" not in keywright.log.read_text()


def test_the_defaults_are_safe_and_a_stop_leaves_nothing_running(install):
    keywright = install()
    address = keywright.serve()
    password = wait_for(lambda: re.search(r"password: (\w+)", keywright.log.read_text()), "it")[1]
    browser = requests.Session()
    browser.get(f"{address}/sign-in/")
    form = {"username": "admin", "password": password}
    form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]

    assert "New campaign" in browser.post(f"{address}/sign-in/", form).text
    assert "URLconf" not in browser.get(f"{address}/nothing/").text
    assert browser.get(address, headers={"Host": "elsewhere.invalid"}).status_code == 400
    assert stat.S_IMODE((keywright.home / "secret_key").stat().st_mode) == 0o600

    [server] = keywright.processes
    server.terminate()
    assert server.wait(30) == 0
    with pytest.raises(ProcessLookupError):
        os.killpg(server.pid, 0)


def test_a_port_in_use_is_named(install):
    port = free_port()
    with socket.create_server(("127.0.0.1", port)):
        refused = install().attempt("serve", "--port", port)
    assert refused.returncode == 1
    assert f"port {port}" in refused.stderr
    assert "Traceback" not in refused.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a child of its parent's end")
def test_a_killed_supervisor_leaves_no_orphan(install):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    keywright = install()
    port = free_port()
    keywright.serve(port=port)
    stalled = socket.create_connection(("127.0.0.1", port))
    stalled.sendall(
        b"POST /api/join/x/ HTTP/1.1\r\nHost: localhost\r\n"
        b"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{"
    )
    wait_for(lambda: keywright.attempt("check_worker").returncode == 0, "the worker")
    [server] = keywright.processes
    children = psutil.Process(server.pid).children(recursive=True)
    assert len(children) >= 2
    server.kill()
    wait_for(lambda: all(map(has_ended, children)), "the children to end", 15)
    stalled.close()


@pytest.mark.parametrize("processes", [1, 2])
def test_a_part_that_ends_is_started_again(install, processes):
    keywright = install()
    address = keywright.serve("serve", "--processes", processes)
    [server] = keywright.processes
    first = psutil.Process(server.pid).children()
    assert len(first) == 2
    for part in first:
        part.terminate()
    wait_for(lambda: keywright.log.read_text().count("Restarting it") == 2, "both to end")
    wait_for(lambda: requests.get(f"{address}/healthz", timeout=60).ok, "the new web server")

    api = ApiSession(f"{address}/api/", keywright.run("create_token", "admin"))
    api.call("POST", "campaigns/", json={"name": "c", "year": 2014})
    api.root += "campaigns/c/"
    job = api.call("POST", "corpus/", files={"files": ("upload", "\n".join(DOCUMENTS.values()))})
    assert api.finished(job)["state"] == "done"
    assert keywright.log.read_text().count("password:") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux are the parts forked")
def test_the_parts_share_what_was_loaded_before_them(install):
    keywright = install()
    keywright.serve()
    [server] = keywright.processes
    parts = psutil.Process(server.pid).children(recursive=True)
    assert sorted(part.name() for part in parts) == ["web", "worker"]
    for part in parts:
        assert sum(area.shared_dirty for area in part.memory_maps()) > 5_000_000


@pytest.mark.parametrize(
    ("broken", "only", "source", "code"),
    [
        ("granian", ["--only", "web"], "print('a broken install'); raise SystemExit(3)", 3),
        ("celery", [], "raise RuntimeError('a broken install')", 1),
    ],
)
def test_the_first_password_is_shown_even_if_nothing_can_start(
    install, tmp_path, broken, only, source, code
):
    (tmp_path / f"{broken}.py").write_text(source)
    keywright = install(PYTHONPATH=str(tmp_path))
    server = keywright.start("serve", *only, "--port", free_port())
    wait_for(lambda: f"ended ({code})" in keywright.log.read_text(), "a failed start")
    server.terminate()
    assert server.wait(30) == 0
    assert "a broken install" in keywright.log.read_text()
    assert "password:" in keywright.log.read_text()


@pytest.mark.parametrize("flag", ["--port", "--processes"])
def test_zero_is_refused(install, flag):
    assert "at least 1" in install().attempt("serve", flag, 0).stderr
