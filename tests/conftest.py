import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tests.needs import SHARED, need

pytest_plugins = ["tests.campaigns", "tests.chromium"]

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--database-only",
        action="store_true",
        help="only the tests that use Django's database and no browser",
    )


def uses_database_alone(test):
    fixtures = set(test.fixturenames)
    uses_database = {"db", "transactional_db"} & fixtures or test.get_closest_marker("django_db")
    return uses_database and "chromium" not in fixtures


def pytest_collection_modifyitems(config, items):
    if config.getoption("--database-only"):
        items[:] = filter(uses_database_alone, items)


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which lies beside the checkout and is never copied into it."""
    need(SHARED.is_dir(), "the data folder ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    """Each test has its own indexes and uploads."""
    settings.KEYWRIGHT_HOME = tmp_path / "home"
    settings.KEYWRIGHT_HOME.mkdir()
    return settings.KEYWRIGHT_HOME


@pytest.fixture(autouse=True)
def no_broker(monkeypatch):
    """Jobs wait in the database for `run_jobs`. Tests of `serve` use the real broker."""
    for module in ("actions", "runner"):
        monkeypatch.setattr(f"core.jobs.{module}.send", lambda job_id: None)
