"""The store and live games, as tests use them."""

import asyncio
import contextlib
import functools
import sqlite3
from datetime import date

from support import shared_worker

from gridclaim.engines.worker.queue import EngineQueue
from gridclaim.play.exchange.inspection import as_imported
from gridclaim.play.games import KINDS
from gridclaim.play.live.game import Backing, LiveGame
from gridclaim.play.storage import games
from gridclaim.play.storage.database import FILE_NAME
from gridclaim.play.storage.rows import HOST, SavedGame, rows_of
from gridclaim.play.storage.statistics import statistics
from gridclaim.play.storage.store import Store
from gridclaim.play.storage.writes import AddGames, SaveGame


def in_a_loop(test):
    return functools.wraps(test)(lambda *arguments, **fixtures: asyncio.run(test(*arguments, **fixtures)))


def backing_on(store, worker=None):
    return Backing(store, EngineQueue(worker or shared_worker()), pace=0)


def watched(game, store, worker=None):
    """A live game of a match, or of a game that was loaded."""
    live = LiveGame(game if isinstance(game, SavedGame) else SavedGame(game), backing_on(store, worker))
    live.watch(lambda: None)
    live.save()
    return live


def played(match, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        match.play(move)
    match.clock.pause()
    return match


def keep(store, match):
    return store.write(SaveGame(rows_of(SavedGame(match)), None)).result()


async def add(store, *matches):
    """As an import does, once it has read the file."""
    tag = await store.tag_of(HOST)
    rows = [rows_of(as_imported(match, HOST, tag)) for match in reversed(matches)]
    return (await asyncio.wrap_future(store.write(AddGames(rows))))[::-1]


async def history(store):
    return await store.read(games.listing, HOST, 0, -1)


async def sentences(store):
    return [KINDS[line.facts.game].result_words(line.facts) for line in await history(store)]


async def figures(store, today=date(2026, 12, 25)):
    return await store.read(statistics, HOST, today)


async def matches_in(store):
    return [(await store.load(line.id)).match for line in await history(store)]


def saved_matches():
    with Store() as store:
        return asyncio.run(matches_in(store))


def outside(home):
    """Another program's connection."""
    return contextlib.closing(sqlite3.connect(home / FILE_NAME, isolation_level=None, timeout=60))


@contextlib.contextmanager
def locked(home):
    with outside(home) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


async def eventually(condition):
    async with asyncio.timeout(240):
        while not condition():
            await asyncio.sleep(0.01)
