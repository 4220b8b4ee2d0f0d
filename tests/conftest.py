import os

import pytest
from hypothesis import settings

from studies import Study

# As in the workflow's jobs, so that networks trained here and there agree to the last digit.
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep each folder's tests on one worker, since they share finished studies."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path)
