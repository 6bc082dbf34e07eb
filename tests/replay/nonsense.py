"""A seeded fuzzer: run files with right checksums and hashes, and nonsense in their state.

    python tests/replay/nonsense.py FIRST_SEED LAST_SEED

prints each way in which one gave anything but a clear error. test_nonsense.py runs a slice.
"""

import os
import sys
import traceback
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.cli import shardfall, with_mods
from kit.files import EXAMPLE_RULES, EXAMPLES
from kit.mods import load_once, write_mod
from kit.runfiles import file_of, framed, places_in, raw_records

from ecs import snapshot
from shardfall.bots import BOTS
from shardfall.errors import InputError, ScriptError
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.replay.states import apply_changes
from shardfall.ui.full.pages import Desk
from shardfall.ui.full.settings import Settings
from shardfall.ui.full.viewer import Viewer

RECORDINGS = Path(__file__).parent / "recordings"
# With their weights. Between them they have every prompt, timers and warnings on tiles.
SOURCES = {
    "format1-technomancer-modded.shard": 5,
    "format1-paladin-quest.shard": 4,
    "format1-battle.shard": 1,
    "games/ascent": 4,  # examples, for mods' components; a bot plays them
    "wildfire": 2,
    "rules": 4,  # all of those examples, and PLANS
}
PLANS = """rule "plans" { on = {
  run_start = function(ctx) ctx:give { relic = "rings:horseshoe" } ctx.profile.runs = 1 end,
  round_start = function(ctx) ctx:intend(ctx:enemies()[1], { target = ctx:allies()[1] }) end,
} }"""
NUMBERS = [-(2**63), -7, -1, 0, 1, 2, 3, 6, 7, 99, 2**31, 2**63 - 1, 2**64 - 1]
WORDS = ["", "x", "a b", "{}", "[1]", '{"#x":1}', '{"a":0.5}', '{"a":null}', "\x1b[2J", "\x01x"]
DEBUGGING = "i\nstate\nx\nstart\nwatch party.gold\nc\nstart\nuntil #units + #state < 0\n"
COMMANDS = 25


@cache
def recording(source):
    """The run file, and its beginning."""
    with TemporaryDirectory() as folder:
        path = RECORDINGS / source
        if not source.endswith(".shard"):
            path = Path(folder, "played.shard")
            bot = ["steady"] if "ascent" in source else ["smart", "--max-events", 12]
            mods = [EXAMPLES / source]
            if source == "rules":
                mods = [*EXAMPLE_RULES, write_mod(Path(folder, "plans"), PLANS, manifest="api = 2")]
            words = [*with_mods(mods), "--seed", 2, "--record", path, "--bot", *bot]
            shardfall("play", *words)
        return read_run(path), file_of(raw_records(path)[:3])


def components(source):
    return recording(source)[0].rules_at(0).components


@cache
def samples(source):
    """The file's beginning, and its states by prompt."""
    run, beginning = recording(source)
    states = defaultdict(list)
    state = {}
    for step in run.steps():
        apply_changes(state, step.changes)
        has_timer = any("Timer" in parts for parts in state.values())
        states[snapshot.cursor_of(state).prompt, has_timer].append(dict(state))
    return beginning, run.state_at(0), list(states.values())


def spoil(state, donor, dice, catalogue):
    """One change that is likely to keep the types. `donor` is another state, to borrow from."""
    texts = [x for tree, key in places_in(donor) for x in (key, tree[key]) if isinstance(x, str)]

    def word():
        return dice.choice(dice.choice([WORDS, texts, list(state)]))

    def anything():
        some = [word(), dice.choice(NUMBERS), dice.random() < 0.5]
        return dice.choice([*some, *([x] for x in some), *({word(): x} for x in some), [], {}])

    entity, roll = dice.choice(list(state)), dice.random()
    if roll < 0.05:
        del state[entity]
    elif roll < 0.15:
        other = dice.choice(list(donor))
        state[other if roll < 0.12 else entity] = deepcopy(donor[other])
    elif roll < 0.4:
        name = dice.choice(list(state[entity]))
        field = dice.choice(msgspec.structs.fields(catalogue.named[name]))
        state[entity][name][field.encode_name] = anything()
    else:
        tree, key = dice.choice(list(places_in(state[entity])))
        value = tree[key]
        if roll < 0.55:
            del tree[key]
        elif roll < 0.62 and isinstance(tree, dict):
            tree[word()] = tree.pop(key)
        elif roll < 0.62:
            tree.append(deepcopy(value))
        elif roll < 0.9 and type(value) in (int, str):
            tree[key] = word() if type(value) is str else dice.choice(NUMBERS)
        else:
            tree[key] = anything()


def forge(path, source, state):
    """A file whose one command leads to this state, in which the next is said to fail."""
    beginning, first, _ = samples(source)
    changes = dict.fromkeys(first) | {key: {"anew": {}} | parts for key, parts in state.items()}
    digest = snapshot.digest(snapshot.from_state(state, components(source)))
    step = {"n": 1, "command": ["wait"], "log": [], "changes": changes, "hash": digest}
    failure = {"after": 1, "command": ["go", "1"], "message": "", "at": "", "traceback": []}
    format = recording(source)[0].header.format
    rest = [
        (b"S", step),
        (b"F", failure),
        (b"C", {"n": 1, "state": state}),
        (b"Z", {"commands": 1}),
    ]
    path.write_bytes(beginning + b"".join(framed(*each, format) for each in rest))
    return path


def forge_nonsense(path, dice):
    source = dice.choices(list(SOURCES), SOURCES.values())[0]
    state, donor = (dice.choice(dice.choice(samples(source)[2])) for _ in range(2))
    while True:
        spoilt = deepcopy(state)
        with suppress(msgspec.ValidationError, TypeError, IndexError, KeyError, AttributeError):
            for _ in range(dice.choice([1, 1, 2])):
                spoil(spoilt, donor, dice, components(source))
            return forge(path, source, spoilt)


def run_command(*words, stdin=""):
    shardfall("--debug", *words, stdin=stdin, status=None)


def let_play(path, name):
    with Journal.fork(read_run(path), 1, path.with_name("bot.shard"), force=True) as journal:
        game = journal.game
        bot = BOTS[name if game.content.game == "base" else "random"]("1")
        for _ in range(COMMANDS):
            if game.over or (game.prompt == "choice" and not game.legal()):
                return  # as `play` stops
            game.apply(bot.choose(game))


def watch(path):
    desk = Desk(Settings())
    desk.push(Viewer(read_run(path), 1))
    desk.draw(80, 24)


def use(path, dice):
    """Raises whatever a player would get as an internal error."""
    run_command("replay", "debug", path, "--at", 1, stdin=DEBUGGING)
    tool = dice.choice(["state", "verify", "shrink", "diff", "fork"])
    others = {"diff": [RECORDINGS / "format1-battle.shard"], "state": [], "verify": []}
    run_command("replay", tool, path, *others.get(tool, ["-o", f"{path}.out", "--force"]))
    try:
        watch(path)
        with suppress(ScriptError):
            let_play(path, dice.choice(["random", "random", "smart"]))
    except InputError as error:
        assert path.name in str(error)
        return "refused"
    typed = "".join(dice.choice(["\n", "\n", "i\n", "2\n", "4\n", "5\n", "b\n"]) for _ in range(12))
    run_command("play", "--continue", path, "--plain", stdin=f"i\n{typed}")
    return "played"


def try_seed(seed, folder):
    dice = Random(seed)
    with (
        patch("shardfall.replay.reader.load", load_once),
        patch("shardfall.replay.verify.load", load_once),
    ):
        return use(forge_nonsense(folder / "nonsense.shard", dice), dice)


if __name__ == "__main__":
    outcomes = defaultdict(list)
    with TemporaryDirectory() as folder:
        os.environ["SHARDFALL_HOME"] = folder
        for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
            try:
                outcome = try_seed(seed, Path(folder))
            except Exception:
                places = [row for row in traceback.format_exc().split("\n") if "File " in row]
                outcome = places[-1].strip()
                if outcome not in outcomes:
                    print(f"Seed {seed}:", *traceback.format_exc().split("\n")[-12:], sep="\n")
            outcomes[outcome].append(seed)
    for outcome, seeds in outcomes.items():
        print(f"{len(seeds)} x {outcome}, such as {seeds[:3]}")
