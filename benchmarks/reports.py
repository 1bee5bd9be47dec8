"""The coordinator's pages on the real 2013 pool, fully judged, through a real server."""

import argparse
import tempfile
from pathlib import Path

import requests

from benchmarks.installation import ApiSession, Installation
from benchmarks.scoring import timed

PAGES = (
    "overview/",
    "events/?text=pooled",
    "reports/",
    "reports/genres/",
    "reports/errors/",
    "releases/",
    "releases/gaps/",
    "releases/2/",
    "releases/2/report/",
    "releases/compare/?before=1&after=2",
)


def signed_in(address: str, added: str) -> requests.Session:
    """`added` is what `add_member` printed."""
    browser = requests.Session()
    browser.trust_env = False
    browser.get(f"{address}/sign-in/", timeout=60)
    form = {"username": "timer", "password": added.split()[-1]}
    token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    browser.post(f"{address}/sign-in/", form | token, allow_redirects=False, timeout=60)
    return browser


def measure(keywright: Installation, folder: Path, runs: int) -> None:
    keywright.run("create_campaign", "sf2013", "--rules", 2013, "--queries", folder / "queries.xml")
    keywright.run("import_runs", "sf2013", *sorted(folder.glob("runs/*"))[:runs])
    keywright.run("import_key", "sf2013", folder / "key.tsv.gz")
    added = keywright.run("add_member", "sf2013", "timer", "--role", "coordinator")
    address = keywright.serve("serve", "--only", "web")
    api = ApiSession(f"{address}/api/campaigns/sf2013/", keywright.run("create_token", "timer"))
    for name in ("first", "second"):
        with timed(f"making the {name} release"):
            api.call("POST", "releases/", json={"name": name, "accept_gaps": True})
    with timed("downloading its archive"):
        api.call("GET", "releases/2/archive/")
    browser = signed_in(address, added)
    for page in PAGES:
        with timed(page):
            answer = browser.get(f"{address}/c/sf2013/{page}", allow_redirects=False, timeout=120)
        if answer.status_code != 200:
            raise RuntimeError(f"{page} answered {answer.status_code}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--runs", type=int, default=52, help="how many of the runs to pool")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Installation(Path(home)) as keywright:
        measure(keywright, options.shared.resolve() / "kbp/sf2013", options.runs)


if __name__ == "__main__":
    main()
