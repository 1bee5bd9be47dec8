"""Keywright installed outside its checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest
import requests

from benchmarks.installation import wait_for
from tests.needs import ROOT, need


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_runs_the_demo(install, tmp_path, source):
    need(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
    need(os.environ.get("CI"), "CI=true, since it downloads every dependency")
    uv = [sysconfig.get_path("scripts") + "/uv", "--quiet"]
    if source == "wheel":
        run(*uv, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    else:
        package = f"git+{ROOT.as_uri()}"
    run(*uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(
        *uv,
        "pip",
        "install",
        "--python",
        tmp_path / "venv",
        "-c",
        ROOT / "requirements.txt",
        package,
    )

    keywright = install(program=[tmp_path / "venv/bin/keywright"])
    address = keywright.serve("demo")
    printed = wait_for(lambda: "Ctrl-C" in (log := keywright.log.read_text()) and log, "sign-ins")
    for role in ("Annotator", "Assessor", "Coordinator"):
        username, password = re.search(
            rf"{role} +user name: (\S+) +password: (\S+)", printed
        ).groups()
        browser = requests.Session()
        browser.get(f"{address}/sign-in/")
        form = {"username": username, "password": password, "next": "/c/demo/"}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        landed = browser.post(f"{address}/sign-in/", form)
        assert (landed.status_code, "/c/demo/" in landed.url) == (200, True)
    assert requests.get(f"{address}/static/css/keywright.css").ok
    wait_for(lambda: keywright.attempt("check_worker").returncode == 0, "the worker")
