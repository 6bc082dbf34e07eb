import pytest
from kit.bog import BOG, POOL, write_bog
from kit.files import replaced
from kit.runfiles import record, record_duel, record_error


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(tmp_path):
    """Seven commands of creation, then the five of `POOL`."""
    return record(tmp_path / "run.shard", *POOL)


@pytest.fixture
def broken(tmp_path):
    return record_error(tmp_path / "broken.shard")


@pytest.fixture
def duel(tmp_path):
    return record_duel(tmp_path / "duel.shard")


@pytest.fixture
def edited(tmp_path):
    """Writes the mod with these pairs of old and new text replaced."""

    def edit(*pairs, version="1.0.0"):
        return write_bog(tmp_path / "edited", replaced(BOG, pairs), version)

    return edit
