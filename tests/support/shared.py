"""Material that cannot be committed here, and is laid beside the clone where it is to hand."""

import os

import pytest

from tools import ROOT

SHARED = ROOT.parent / "shared"


def require_shared(name, why):
    path = SHARED / name
    if not path.exists():
        stop = pytest.fail if os.environ.get("LAKEFLOW_REQUIRE_SHARED") else pytest.skip
        stop(f"../shared/{name} is absent. {why}")
    return path
