"""Schemathesis sends what the schema allows, and what it does not, to every operation."""

import os
import subprocess
import sysconfig

import pytest

from annotator.campaigns.access import operator
from annotator.campaigns.actions import set_roles
from annotator.campaigns.models import Campaign, Role
from annotator.kits.actions import assign_kits
from annotator.kits.clock import start_kit
from core.people.actions import create_token, create_user

CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"
EXAMPLES = os.environ.get("KEYWRIGHT_FUZZ_EXAMPLES", "3")


@pytest.mark.parametrize("name", ["demo", "demo-linking"])
def test_no_request_breaks_the_server_or_its_schema(
    live_server, transactional_db, demo, tmp_path, name
):
    campaign = Campaign.objects.get(name=name)
    user = create_user("fuzzer", password=None, administrator=True, actor=None)
    member = set_roles(user, list(Role), actor=operator(campaign))
    [kit] = assign_kits([(campaign.queries.first(), user)], actor=member)
    start_kit(kit.pk, actor=member)
    known = {"campaign": name, "kit": kit.pk}
    if run := campaign.runs.first():
        known |= {"run": run.pk, "release": campaign.releases.first().pk}
    (tmp_path / "schemathesis.toml").write_text(
        "[parameters]\n" + "".join(f'"path.{part}" = {value!r}\n' for part, value in known.items())
    )
    finished = subprocess.run(
        [
            *(f"{sysconfig.get_path('scripts')}/schemathesis", "run"),
            *(f"{live_server.url}/api/schema/", "--checks", CHECKS, "--phases", "fuzzing"),
            *("--header", f"Authorization: Token {create_token('fuzz', actor=user)}"),
            *("--max-examples", EXAMPLES, "--seed", "1", "--suppress-health-check", "all"),
            # Revoking the token would leave the rest untested.
            *("--exclude-operation-id", "delete_token", "--warnings", "off", "--no-color"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stdout[-20_000:]
