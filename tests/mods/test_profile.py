"""`mod profile`. Times are no matter for a test, but the counts follow from the scripts."""

from kit.bank import BANK, THORNS, line, record_bank, write_bank
from kit.cli import shardfall
from kit.mods import write_mod

SLOW = BANK.replace("e.bonus = e.amount // 2", "for _ = 1, 1000 do local _ = 1 end")


def profile(*words, status=0):
    found = shardfall("mod", "profile", *words, "--json", status=status).json
    return found, {each["name"]: each for each in found["scripts"]}


def test_each_script_has_its_own_figures(tmp_path):
    run = record_bank(tmp_path / "a.shard", "pay 1", "mint", "pay 2")
    found, quick = profile(tmp_path / "bank", "--file", run)
    twice = write_bank(tmp_path / "twice", SLOW.replace("1, 1000", "1, 2000"))
    (_, slow), (_, slower) = (
        profile(each, "--file", run) for each in (write_bank(tmp_path / "slow", SLOW), twice)
    )
    pay, hook = "run of command bank:pay", "bank:paid of component bank:clerk"
    assert (found["games"], found["commands"]) == (1, 3)
    assert (quick[pay]["calls"], quick[pay]["verbs"], quick[hook]["calls"]) == (2, 2, 2)
    assert quick["each of system bank:wear"]["calls"] == 1
    # Two calls, a thousand more turns in each, and two instructions in a turn. They count in 13s.
    assert abs(slower[hook]["instructions"] - slow[hook]["instructions"] - 2 * 1000 * 2) <= 2 * 13
    assert slower[pay]["instructions"] == slow[pay]["instructions"]
    assert slow[hook]["busiest"] == f"bank/scripts/main.lua:{line('bonus')}"
    assert slow[pay]["total_seconds"] >= slow[pay]["seconds"] + slow[hook]["seconds"] - 1e-9


def test_without_a_file_it_plays_all_that_the_mod_adds(tmp_path):
    source = THORNS.replace("return ctx:damage(ctx:unit(e.source.id), 2)", "")
    out = shardfall("mod", "profile", write_mod(tmp_path / "thorns", source)).out
    assert out.split()[:6] == ["time", "ms", "calls", "instructions", "verbs", "reads"]
    assert "use of skill thorns:jab" in out and "damaged of status thorns:thorns" in out


def test_a_script_that_fails_is_told_and_counted(tmp_path):
    run = record_bank(tmp_path / "a.shard", "pay 1")
    broken = write_bank(tmp_path / "broken", BANK.replace("amount * RATE", "amount * nil"))
    found, scripts = profile(broken, "--file", run, status=1)
    assert f"main.lua:{line('double')}" in found["errors"][0]
    assert scripts["run of command bank:pay"]["calls"] == 1


def test_a_file_of_another_game_is_refused(tmp_path):
    run = record_bank(tmp_path / "a.shard", "pay 1")
    other = write_mod(tmp_path / "other", BANK, manifest="api = 2\ngame = true")
    assert "error: " in shardfall("mod", "profile", other, "--file", run, status=None).err
