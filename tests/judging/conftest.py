import pytest

from annotator.campaigns.models import Role
from tests.campaigns import join
from tests.pools import fill_pool


@pytest.fixture
def pool(campaign):
    return fill_pool(campaign)


@pytest.fixture
def other(coordinator):
    return join(coordinator, "bo", Role.ASSESSOR)
