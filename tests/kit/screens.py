"""A player at a Textual pilot, who reads the screen and presses keys."""

import asyncio

from rich.cells import cell_len

from shardfall.ui.full.app import Canvas, Terminal
from shardfall.ui.full.settings import Settings


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def rows(self):
        canvas = self.app.query_one(Canvas)
        return [canvas.render_line(y).text for y in range(canvas.size.height)]

    @property
    def sees(self):
        return "\n".join(self.rows)

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def enter(self, opener, text):
        await self.press(opener, *text, "enter")

    def find(self, words):
        """Where these words last stand."""
        assert words in self.sees, self.sees
        y, row = [(y, row) for y, row in enumerate(self.rows) if words in row][-1]
        return cell_len(row[: row.index(words)]), y

    async def click(self, words):
        await self.pilot.click(offset=self.find(words))

    async def enter_until(self, words):
        for _ in range(40):
            if words in self.sees:
                return
            await self.press("enter")
        raise AssertionError(f"never saw {words!r}:\n{self.sees}")


def play(page, script, size=(80, 24), ascii_only=False, feedback=False):
    """Runs `script(player)` on a page."""
    if Settings.read().feedback != feedback:
        Settings.read().toggle("feedback")

    async def run():
        app = Terminal(page, ascii_only)
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await script(Player(pilot))
        if app.failure:
            raise app.failure

    asyncio.run(run())
