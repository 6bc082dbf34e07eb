import pytest
from replay import kit


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(tmp_path):
    """Seven commands of creation, then the five of `kit.POOL`."""
    return kit.record(tmp_path / "run.shard", *kit.POOL)


@pytest.fixture
def broken(tmp_path):
    return kit.record_error(tmp_path / "broken.shard")


@pytest.fixture
def duel(tmp_path):
    return kit.record_duel(tmp_path / "duel.shard")


@pytest.fixture
def edited(tmp_path):
    """Writes the mod with these pairs of old and new text replaced."""

    def edit(*pairs, version="1.0.0"):
        lua = kit.BOG
        for old, new in pairs:
            assert old in lua
            lua = lua.replace(old, new)
        return kit.write_mod(tmp_path / "edited", lua, version)

    return edit
