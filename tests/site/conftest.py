import pytest

from core.people.models import User
from keywright.demo.loading import demo_accounts
from tests.campaigns import run_jobs


@pytest.fixture
def demo(db):
    """The demo, with its jobs done. Gives the account of each role."""
    accounts = {role: User.objects.get(pk=pk) for role, pk in demo_accounts().items()}
    run_jobs()
    return accounts
