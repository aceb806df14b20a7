import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "50")),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.data_too_large],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every case but the first of a `many_cases` test counts as slow."""
    seen = set()
    for item in items:
        if item.get_closest_marker("many_cases"):
            if item.function in seen:
                item.add_marker("slow")
            seen.add(item.function)
