"""Whole installations, on each of the two stacks."""

import os
import shutil
import uuid
from contextlib import ExitStack

import psycopg
import pytest

from benchmarks.installation import Installation, free_port
from tests.needs import need


@pytest.fixture
def new_postgres():
    """Makes empty databases, and returns the URL of each."""
    names = []

    def execute(statement):
        with psycopg.connect(os.environ["KEYWRIGHT_TEST_POSTGRES"], autocommit=True) as server:
            server.execute(statement)

    def create():
        url = need(os.environ.get("KEYWRIGHT_TEST_POSTGRES"), "a URL in KEYWRIGHT_TEST_POSTGRES")
        name = f"keywright_{uuid.uuid4().hex}"
        execute(f"CREATE DATABASE {name}")
        names.append(name)
        return f"{url.rpartition('/')[0]}/{name}"

    yield create
    for name in names:
        execute(f"DROP DATABASE {name} WITH (FORCE)")


class Redis(Installation):
    def __init__(self, folder):
        super().__init__(folder, [need(shutil.which("redis-server"), "redis-server on the PATH")])
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def launch(self):
        return self.start("--port", self.port, "--bind", "127.0.0.1", "--save", "")


@pytest.fixture
def install(tmp_path, new_postgres):
    """`install("sqlite")` or `install("postgres")` is a new installation with an empty database."""
    with ExitStack() as stack:

        def create(database="sqlite", **options):
            if database == "postgres":
                options["DATABASE_URL"] = new_postgres()
            return stack.enter_context(Installation(tmp_path / uuid.uuid4().hex, **options))

        yield create


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as server:
        server.launch()
        yield server
