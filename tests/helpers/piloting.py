"""Driving the terminal app in tests."""

import asyncio
import contextlib

from support import shared_worker

from gridclaim.console.terminal_app import TerminalApp
from gridclaim.play.storage.store import Store


def piloted(script, match=None):
    """`match` is a game to open at once, or the name of a menu entry."""

    async def fly():
        with contextlib.closing(Store()) as store:
            first = match if match is None or isinstance(match, str) else (match, 0)
            app = TerminalApp(store, shared_worker(), first, pace=0)
            async with app.run_test(size=(80, 24)) as pilot:
                await pilot.pause()
                await script(app, pilot)

    asyncio.run(fly())


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def settled(app, pilot, *tasks):
    await app.screen.table.tasks.finish(*tasks)
    await pilot.pause()
