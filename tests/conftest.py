import os
from pathlib import Path

import pytest
from hypothesis import settings

import antecede

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of corpora, which the repository does not hold."""
    if not os.environ.get("ANTECEDE_DATA"):
        pytest.skip("ANTECEDE_DATA does not name the folder of corpora")
    return Path(os.environ["ANTECEDE_DATA"]).resolve()


@pytest.fixture(scope="session")
def resolver():
    return antecede.load()
