"""What some tests need from the machine. Without it they skip, except in CI, where they fail."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def need(found, what):
    if found:
        return found
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")


def node_package(name):
    folder = ROOT / "node_modules" / name
    need(folder.is_dir(), f"the npm package {name} (npm ci)")
    return folder
