import pytest

from tests.preview.support import User
from tools.rest_stand_in import Workspace


@pytest.fixture
def workspace():
    with Workspace() as served:
        yield served


@pytest.fixture
def user(workspace, tmp_path):
    return User(tmp_path, workspace.environment(tmp_path))
