"""Where runs end, and what they are offered and take."""

import pytest
from kit.cli import shardfall
from kit.mods import write_mod

# Every event is the fork, and the third is the quest's end. Warriors take the pen, and win. Bards
# cannot, and are felled at the end.
FORK = """
relic "pen" { name = "Pen" }
for _, other in ipairs(all "event") do patch("event", other.id, { weight = 0 }) end
for _, icon in ipairs(all "icon") do patch("icon", icon.id, { events = { "fork" } }) end
patch("tuning", "run", { section_length = 2, start_gold = 45 })
event "fork" { kind = "story", play = function(ctx)
  local is_bard = ctx.leader.class == "bard"
  ctx:choose {
    { "Take it", relic = "pen", refuse = is_bard },
    { "Walk <b>" .. ctx.events + 10 .. " miles", refuse = not is_bard },
  }
  ctx:shop { "potion", "elixir" }
end }
event "last" { kind = "story", play = function(ctx)
  if not ctx:has_relic "pen" then ctx:damage(ctx.leader, 999) end
end }
for _, quest in ipairs(all "quest") do
  patch("quest", quest.id, { steps = { { event = "last", section = 1 } } })
end
"""


@pytest.fixture
def batch(tmp_path):
    write_mod(tmp_path / "test", FORK, manifest="api = 2")
    options = ["--runs", "-n", 2, "--jobs", 1, "--permadeath", "--sweep", "class=warrior,bard"]
    return lambda *more: shardfall("sim", "--mod", tmp_path / "test", *options, *more)


def test_offers_and_endings_follow_from_the_events(batch):
    summary = batch("--json").json
    offers = {(row.pop("sort"), row.pop("id")): row for row in summary["offers"]}
    rates = {"completed_with": 1, "completed_without": 0, "flawless_with": 1, "flawless_without": 0}
    assert offers["relic", "test:pen"] == {"offered": 2, "taken": 2, "runs": 2, **rates}
    walk = offers["answer", "test:fork: Walk <b>N miles"]
    assert (walk["offered"], walk["taken"], walk["completed_with"]) == (2, 2, 0)
    elixir, potion = offers["item", "elixir"], offers["item", "potion"]
    assert (elixir["offered"], elixir["taken"], elixir["completed_with"]) == (4, 0, None)
    assert (potion["offered"], potion["runs"], potion["completed_without"]) == (4, 4, None)
    assert summary["endings"] == [
        {"sort": sort, "id": key, "defeats": 2, "defeat_share": 1, "ended": 2}
        for sort, key in (("section", 1), ("event", "test:last"))
    ]


def test_the_page_names_the_mods_and_draws_the_figures(batch, tmp_path):
    write_mod(tmp_path / "other", "")
    batch("--compare", tmp_path / "other", "--report", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "mods: base, test; compared with the same and other" in page
    assert "Share of defeats by event, with other" in page
    assert "Share completed with each relic" in page and "test:pen (2 runs)" in page
    assert "Walk &lt;b&gt;N miles" in page and "<b>" not in page
