"""The requests that both tasks have: people, accounts, kits and imports."""

from functools import partial
from urllib.parse import urlsplit

from django.urls import resolve

from annotator.kits.models import State
from benchmarks.stopwatch import Stopwatch
from benchmarks.visitor import Visitor, upload

PASSWORD = "plain-benchmark-words"


def run_errands(visitor: Visitor, watch: Stopwatch) -> None:
    visitor.sign_in("first")
    for errand in (manage_people, manage_accounts, manage_kits, import_more):
        errand(visitor, watch)


def manage_people(visitor: Visitor, watch: Stopwatch) -> None:
    """A newcomer is invited and joins."""
    write, values = partial(visitor.timed, watch), visitor.values
    table = "name,email\n" + "".join(f"Guest {n},guest{n}@example.org\n" for n in range(50))
    write("POST", "api-invitation-table", text=table, roles=["assessor"])
    values["invitation"] = visitor.campaign.invitations.latest("pk").pk
    write("DELETE", "api-invitation")
    write("POST", "api-invitations", name="New Comer", roles=["annotator"])
    values["invitation"] = visitor.campaign.invitations.latest("pk").pk
    values.update(parts_in(write("POST", "api-invitation")["link"]))
    write("GET", "join")
    write("GET", "api-join")
    write("POST", "api-join", username="newcomer", password=PASSWORD)
    visitor.sign_in("first")
    write("PUT", "api-people", username="newcomer", roles=["annotator", "assessor"])


def manage_accounts(visitor: Visitor, watch: Stopwatch) -> None:
    """The newcomer's."""
    write, values = partial(visitor.timed, watch), visitor.values
    values["username"] = "newcomer"
    write("PUT", "api-account-access", active=True, administrator=False)
    values.update(parts_in(write("POST", "api-reset-link")["link"]))
    write("FORM", "sign-out")
    write("FORM", "password_reset", email="newcomer@example.org")
    # The link leads on to a form, whose address has no secret.
    values.update(parts_in(write("GET", "password_reset_confirm").url))
    write("FORM", "password_reset_confirm", new_password1=PASSWORD, new_password2=PASSWORD)
    write("FORM", "sign-in", username="newcomer", password=PASSWORD)
    write("PUT", "api-account", name="New Comer", email="newcomer@example.org")
    write("POST", "api-password", old_password=PASSWORD, new_password=PASSWORD[::-1])
    write("POST", "api-tokens", label="script")
    values["token"] = visitor.get("api-account").json()["tokens"][0]["id"]
    write("DELETE", "api-token")
    visitor.sign_in("first")


def manage_kits(visitor: Visitor, watch: Stopwatch) -> None:
    write, values = partial(visitor.timed, watch), visitor.values
    write("PATCH", "api-campaign", kit_minutes=90)
    others = visitor.campaign.kits.exclude(query__code=values["query"])
    values["kit"] = others.filter(state=State.FINISHED).earliest("pk").pk
    [values["kit"]] = write("POST", "api-assign-practice", people=["newcomer"])["kits"]
    values["kit"] = write("POST", "api-reassign", person="first")["kit"]["id"]
    write("DELETE", "api-assignment")


def import_more(visitor: Visitor, watch: Stopwatch) -> None:
    job = partial(visitor.timed_job, watch)
    job("api-corpus", files=upload("more.sgm", '<DOC id="MORE_1"><TEXT>A baker.</TEXT></DOC>'))
    job("api-kb", files=upload("more.jsonl", '{"id": "E_MORE", "name": "Ada Quill"}'))
    job("api-queries", files=upload("queries.xml", visitor.get("api-queries-file").content))
    job("api-names")


def parts_in(link: str) -> dict[str, str]:
    return resolve(urlsplit(link).path).kwargs
