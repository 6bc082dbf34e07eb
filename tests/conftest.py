import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spares each search for cycles the thousands of tests."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def cache(tmp_path_factory):
    """The tests of a process share one, which is not the user's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHARDFALL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's saves or mods."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SHARDFALL_HOME", str(folder))
    return folder
