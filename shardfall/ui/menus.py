"""The commands of a prompt as a tree of menus, which any screen can draw."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from shardfall.game import Command, Game
from shardfall.scene import Scene
from shardfall.ui import describe

_STEP_KINDS = {
    "hero": "class",
    "job": "job",
    "weapon": "item",
    "talent": "talent",
    "trait": "trait",
}
_CREATION_TITLES = {
    "hero": "Choose your hero",
    "job": "Choose a job. You start with its crystal, and using that unlocks more abilities",
    "weapon": "Choose a weapon. Melee reaches only from the front row",
    "talent": "Choose a talent",
    "trait": "Choose a trait",
    "glyph": "Choose your glyph",
    "colour": "Choose your colour",
}


@dataclass
class Entry:
    label: str
    detail: str = ""
    command: Command | None = None
    refusal: str | None = None
    submenu: "Callable[[], Menu] | None" = None
    asks: str = ""  # for a text, which replaces the command's last word
    grave: bool = False  # it ends the run, so it needs confirming


@dataclass
class Menu:
    title: str
    entries: list[Entry] = field(default_factory=list)

    @property
    def default(self) -> int:
        """The entry that Enter takes."""
        return next((n for n, entry in enumerate(self.entries) if not entry.refusal), 0)


class Menus:
    def __init__(self, game: Game, scene: Scene) -> None:
        self._game, self._scene = game, scene
        self._content = game.content.definitions

    @cached_property
    def _commands(self) -> list[Command]:
        return self._game.candidates()

    def root(self) -> Menu:
        scene = self._scene
        match scene.prompt:
            case "creation":
                return Menu(
                    _CREATION_TITLES[self._commands[0][0]], [*map(self._pick, self._commands)]
                )
            case "action":
                return self._battle()
            case "rescue":
                held = f"{self._unit(scene.actor)} is held by {self._name('status', scene.held_by)}"
                cures = self._aimed_group("item")
                return Menu(held, [*cures, self._entry(("wait",), "Lose the turn")])
            case "choice":
                return Menu(
                    scene.question or "What do you do?", [*map(self._answer, self._commands)]
                )
            case "shop":
                return self._shop()
            case "recovery":
                return self._recovery()
        title = "Choose your way" if scene.prompt == "trip" else "Choose the next destination"
        return Menu(
            title, [*map(self._way, self._starting("go") + self._starting("travel")), *self._camp()]
        )

    def _starting(self, *words: str) -> list[Command]:
        return [command for command in self._commands if command[: len(words)] == words]

    def _name(self, kind: str, key: str) -> str:
        return describe.name(self._content, kind, key)

    def _about(self, kind: str, key: str) -> str:
        return describe.about(self._content, self._content.by_kind[kind][key])

    def _unit(self, unit: str) -> str:
        return self._scene.units[unit].name

    def _entry(self, command: Command, label: str, detail: str = "") -> Entry:
        return Entry(label, detail, command, self._game.refusal(command))

    def _previewed(self, command: Command, label: str, unit: str = "", detail: str = "") -> Entry:
        preview = self._game.preview(command)
        forecast = describe.forecast(self._content, self._scene, preview, unit)
        return Entry(label, " | ".join(filter(None, [forecast, detail])), command, preview.refusal)

    def _group(self, label: str, detail: str, entries: Iterable[Entry], title: str = "") -> Entry:
        """An entry that opens a menu. It is shut if all that it leads to is."""
        menu = Menu(title or label, list(entries))
        refusals = [entry.refusal for entry in menu.entries] or ["There is nothing here."]
        return Entry(label, detail, None, refusals[0] if all(refusals) else None, lambda: menu)

    def _aimed(self, stem: Command, label: str, detail: str) -> Entry:
        """With one possible target there is nothing more to ask."""
        commands = self._starting(*stem)
        if len(commands) == 1:
            (command,) = commands
            aimed = command != stem and command[-1] != self._scene.actor
            label += f" -> {self._unit(command[-1])}" if aimed else ""
            return self._previewed(
                command, label, command[-1] if aimed else self._scene.actor, detail
            )
        targets = (self._previewed(c, self._unit(c[-1]), c[-1]) for c in commands)
        return self._group(label, detail, targets, f"{label}: choose a target")

    def _aimed_group(self, kind: str) -> list[Entry]:
        entries = []
        for key in dict.fromkeys(command[1] for command in self._starting(kind)):
            count = f" x{self._scene.inventory[key]}" if kind == "item" else ""
            entries.append(
                self._aimed((kind, key), self._name(kind, key) + count, self._about(kind, key))
            )
        return entries

    def _pick(self, command: Command) -> Entry:
        step, key = command
        if step not in _STEP_KINDS:
            return self._entry(command, key)
        label = self._name(_STEP_KINDS[step], key)
        label = f"{self._content.classes[key].hero} the {label}" if step == "hero" else label
        return self._entry(command, label, self._about(_STEP_KINDS[step], key))

    def _battle(self) -> Menu:
        actor = self._scene.units[self._scene.actor]
        weapon = f"{self._name('type', actor.attack_type)}, {actor.reach}"
        entries = [self._aimed(("attack",), "Attack", weapon), *self._aimed_group("skill")]
        entries.append(self._entry(("defend",), "Defend", "Halves hits until the next turn."))
        if items := self._aimed_group("item"):
            entries.append(self._group("Item", "", items))
        moves = (self._entry(c, f"Tile {c[1]}", _row(int(c[1]))) for c in self._starting("move"))
        entries.append(self._group("Move", "", moves))
        entries += [
            self._previewed(command, "Flee", actor.id) for command in self._starting("flee")
        ]
        return Menu(f"{actor.name}'s turn", [*entries, self._entry(("wait",), "Wait")])

    def _answer(self, command: Command) -> Entry:
        option = self._scene.options[int(command[1]) - 1]
        notes = [f"{option.gold} gold"] * bool(option.gold)
        notes += [f"costs {self._name('item', option.item)}"] if option.item else []
        notes += [self._name("talent", option.talent)] if option.talent else []
        return self._entry(command, option.text, ", ".join(notes + ["risky"] * option.risky))

    def _shop(self) -> Menu:
        scene = self._scene

        def deal(command: Command) -> Entry:
            verb, key = command
            if verb == "identify":
                label, detail = f"Identify the {scene.unidentified[int(key) - 1]}", ""
            elif verb == "buy_crystal":
                label, detail = f"{self._name('job', key)} crystal", self._about("job", key)
            elif verb == "sell_crystal":
                label, detail = (
                    self._crystal(key),
                    describe.crystal(self._content, scene.crystals[key]),
                )
            else:
                held = f" (have {scene.inventory[key]})" if key in scene.inventory else ""
                label, detail = self._name("item", key) + held, self._about("item", key)
            return self._entry(command, f"{label}: {scene.prices[command]} gold", detail)

        wares = self._starting("buy") + self._starting("buy_crystal") + self._starting("identify")
        sales = map(deal, self._starting("sell") + self._starting("sell_crystal"))
        entries = [
            self._entry(("leave",), "Leave"),
            *map(deal, wares),
            self._group("Sell", "", sales),
        ]
        return Menu(f"{scene.question or 'For sale.'} You have {scene.gold} gold", entries)

    def _recovery(self) -> Menu:
        run, tuning = self._scene.run, self._content.tuning.recovery
        assert run
        revive, share = self._name("item", tuning.revive_item), f"{tuning.revive_share}% HP."
        pause = f"{tuning.break_share}% HP. {tuning.break_minutes} minutes pass, and monsters grow."
        end = Entry("End the run", "", ("give_up",), grave=True)
        return Menu(
            "The party has fallen. How does it get up?",
            [
                *[self._rest()] * (not run.rest_price),
                self._entry(("break",), "Take a Break", pause),
                self._entry(("revive",), f"Use a {revive}", share),
                self._entry(
                    ("buy_revive",), f"Buy and use a {revive}: {run.revive_price} gold", share
                ),
                *[self._rest()] * bool(run.rest_price),
                end,
            ],
        )

    def _rest(self) -> Entry:
        run = self._scene.run
        assert run
        price = (
            f"{run.rest_price} gold, or free in {run.rest_cooldown} min"
            if run.rest_price
            else "free"
        )
        return self._entry(("rest",), f"Long Rest ({price})", "Full HP and mana, and no ailments.")

    def _way(self, command: Command) -> Entry:
        run = self._scene.run
        assert run
        if command[0] == "travel":
            return self._entry(
                command, self._name("biome", command[1]), self._about("biome", command[1])
            )
        chunk, slot = len(run.path), int(command[1]) - 1
        icon, label = self._content.icons[run.chunks[chunk][slot]], run.labels[chunk][slot]
        return self._entry(
            command, f"[{icon.glyph}] {icon.name}{label and f': {label}'}", icon.description
        )

    def _camp(self) -> list[Entry]:
        scene = self._scene
        tastes = [
            self._entry(
                c, f"{self._unit(c[2])} drinks the {scene.unidentified[int(c[1]) - 1]}", "risky"
            )
            for c in self._starting("taste")
        ]
        entries = [self._rest(), self._group("Use an item", "", self._aimed_group("item") + tastes)]
        if mixes := [mix for mix in map(self._mix, self._starting("mix")) if not mix.refusal]:
            entries.append(self._group("Mix potions", "", mixes))
        for hero in scene.heroes:
            detail = ", ".join(self._hints(hero.id)) or "Gear, crystals, skills and tile."
            entries.append(Entry(hero.name, detail, submenu=lambda key=hero.id: self._hero(key)))  # type: ignore[misc]
        if self._starting("retire"):
            entries.append(Entry("Retire", "Ends the run, and scores it.", ("retire",), grave=True))
        return entries

    def _hints(self, hero: str) -> Iterable[str]:
        """What a player could easily overlook."""
        unit, items = self._scene.units[hero], self._content.items
        if any(items[c[2]].slot not in unit.equipment for c in self._starting("equip", hero)):
            yield "gear for an empty slot!"
        if any(
            len(c) == 3 and not self._scene.crystals[c[2]].bearer
            for c in self._starting("attach", hero)
        ):
            yield "a crystal to take up!"
        if any(len(c) == 3 for c in self._starting("ready", hero)):
            yield "a free skill slot!"

    def _mix(self, command: Command) -> Entry:
        result = next(
            i for i in self._content.items.values() if sorted(i.recipe) == list(command[1:])
        )
        label = f"{' + '.join(self._name('item', part) for part in command[1:])} = {result.name}"
        return self._entry(command, label, self._about("item", result.id))

    def _hero(self, hero: str) -> Menu:
        unit = self._scene.units[hero]
        gear = [
            self._previewed(c, f"Equip {self._name('item', c[2])}", hero, self._about("item", c[2]))
            for c in self._starting("equip", hero)
        ]
        gear += [
            self._previewed(c, f"Take off {self._name('item', unit.equipment[c[2]])}", hero)
            for c in self._starting("unequip", hero)
        ]
        tiles = (
            self._entry(c, f"Tile {c[2]}", _row(int(c[2]))) for c in self._starting("place", hero)
        )
        entries = [
            self._group(
                "Gear", describe.names(self._content, "item", unit.equipment.values()), gear
            ),
            self._group(
                "Crystals", "Every pair that a hero holds resonates.", self._crystals(hero)
            ),
            self._group("Skills", "", self._loadout(hero)),
            self._group("Tile", f"Now on {unit.tile}, {_row(unit.tile)}", tiles),
        ]
        return Menu(f"{unit.name}: {describe.stat_line(unit.stats)}", entries)

    def _crystal(self, key: str) -> str:
        view = self._scene.crystals[key]
        return f"{self._name('job', view.job)} crystal"

    def _crystals(self, hero: str) -> Iterable[Entry]:
        crystals = self._scene.crystals
        for key in dict.fromkeys(command[2] for command in self._starting("attach", hero)):
            bearer = crystals[key].bearer
            label = f"Take up {self._crystal(key)}{f' from {self._unit(bearer)}' if bearer else ''}"
            detail = describe.crystal(self._content, crystals[key])
            commands = self._starting("attach", hero, key)
            if len(commands[0]) == 3:
                yield self._previewed(commands[0], label, hero, detail)
            else:
                swaps = (
                    self._previewed(c, f"In place of {self._crystal(c[3])}", hero) for c in commands
                )
                yield self._group(label, detail, swaps)
        for command in self._starting("detach", hero):
            detail = describe.crystal(self._content, crystals[command[2]])
            yield self._previewed(command, f"Put away {self._crystal(command[2])}", hero, detail)

    def _loadout(self, hero: str) -> Iterable[Entry]:
        view = self._scene.units[hero].hero
        assert view
        for key in dict.fromkeys(command[2] for command in self._starting("ready", hero)):
            label, detail = f"Ready {self._name('skill', key)}", self._about("skill", key)
            commands = self._starting("ready", hero, key)
            if len(commands[0]) == 3:
                yield self._entry(commands[0], label, detail)
            else:
                swaps = (self._skill_entry(c, "In place of") for c in commands)
                yield self._group(label, detail, swaps)
        yield from (self._skill_entry(c, "Shelve") for c in self._starting("shelve", hero))
        for command in self._starting("load_loadout", hero):
            skills = describe.names(self._content, "skill", view.loadouts[command[2]])
            yield self._entry(command, f"Load '{command[2]}'", skills)
        for command in self._starting("save_loadout", hero):
            yield Entry(
                "Save this loadout",
                f"{len(view.loadout)} of {view.slots} slots",
                command,
                asks="Name",
            )

    def _skill_entry(self, command: Command, verb: str) -> Entry:
        skill = command[-1]
        return self._entry(
            command, f"{verb} {self._name('skill', skill)}", self._about("skill", skill)
        )


def _row(tile: int) -> str:
    return f"{'front' if tile <= 3 else 'back'} {('left', 'middle', 'right')[(tile - 1) % 3]}"
