import json
import stat
import zipfile

import pytest

from benchmarks.installation import ApiSession, Installation


def published(keywright):
    """What a coordinator takes away from the demo."""
    token = keywright.run("create_token", "demo-coordinator")
    api = ApiSession(f"{keywright.serve('serve', '--only', 'web')}/api/campaigns/demo/", token)
    return {
        "key": keywright.run("export_key", "demo"),
        "agreement": json.loads(keywright.run("agreement", "demo", "--json")),
        "found": api.call("GET", "names/search/", params={"query": "born"})["total"],
    } | {path: api.call("GET", path) for path in ("scores/csv/", "queries/file/", "releases/")}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("demo")) as keywright:
        keywright.run("demo", "--load-only")
        keywright.run("backup", "demo.zip")
        yield keywright


def test_a_backup_goes_from_sqlite_to_postgresql_and_back_with_the_same_results(demo, install):
    expected = published(demo)
    assert expected["key"].count("\n") > 100
    assert expected["found"] > 0
    assert stat.S_IMODE((demo.home / "demo.zip").stat().st_mode) == 0o600

    team = install("postgres")
    team.run("restore", demo.home / "demo.zip")
    assert published(team) == expected

    team.run("backup", "team.zip")
    laptop = install("sqlite")
    laptop.run("restore", team.home / "team.zip")
    assert published(laptop) == expected


def refusal(keywright, *arguments):
    refused = keywright.attempt(*arguments)
    assert refused.returncode == 1
    assert "Traceback" not in refused.stderr
    return refused.stderr


def test_neither_command_overwrites_work(demo):
    assert "holds work" in refusal(demo, "restore", "demo.zip")
    assert "is not a Keywright backup" in refusal(demo, "backup", "keywright.sqlite3")


def test_a_damaged_or_later_backup_restores_nothing(demo, install):
    keywright = install()
    whole = demo.home / "demo.zip"

    def changed(member, change):
        with zipfile.ZipFile(whole) as old, zipfile.ZipFile(keywright.home / "x.zip", "w") as new:
            for name in old.namelist():
                new.writestr(name, change(old.read(name)) if name == member else old.read(name))
        return refusal(keywright, "restore", "x.zip")

    assert "later release" in changed("keywright.json", lambda old: old.replace(b"0001", b"9001"))
    assert "not a whole" in changed("assessment_judgment.jsonl", lambda old: b"")
    assert "not a whole" in changed("core_user.jsonl", lambda old: old.replace(b"[1,", b"[999,", 1))
    (keywright.home / "cut.zip").write_bytes(whole.read_bytes()[:-500])
    assert "cut.zip: is not a whole" in refusal(keywright, "restore", "cut.zip")
    assert "Restored" in keywright.run("restore", whole)
