from functools import cache

import pytest

from antecede.core.settings import MethodSettings
from antecede.resolvers.table import open_resolver


@pytest.fixture(scope="session")
def load(resolver):
    """Shipped models, which share the default one's encoder."""
    opened = cache(lambda name: open_resolver(name, encoder=resolver._encoder))
    return lambda name, **settings: opened(name)._with(MethodSettings(**settings))
