import pytest
from hypothesis import settings

from studies import Study

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path)
