"""Kill the server outright during play, again and again, and count the acknowledged moves that are lost."""

import argparse
import asyncio
import contextlib
import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from benchmarks.app_process import App, started_app
from gridclaim import Boxes
from gridclaim.app.limits import MESSAGES_A_SECOND

_GAMES = 20
_BOARD = Boxes(30, 30)


@dataclass(frozen=True)
class Outcome:
    acknowledged: int
    lost: int


def crash_rounds(rounds: int, home: Path) -> Outcome:
    chance = random.Random(0)
    confirmed: dict[str, int] = {}
    lost = 0
    for remaining in range(rounds, -1, -1):
        with started_app(home) as app:
            confirmed = confirmed or {
                app.create("host", game="boxes", rows=_BOARD.rows, cols=_BOARD.cols): 0 for _ in range(_GAMES)
            }
            lost += asyncio.run(_round(app, confirmed, chance.uniform(0.05, 0.5) if remaining else 0))
    return Outcome(sum(confirmed.values()), lost)


async def _round(app: App, confirmed: dict[str, int], seconds: float) -> int:
    """Check each game, then play in all of them at once until the kill. Returns the moves found missing."""
    players = {game: await app.join(game, "host") for game in confirmed}
    lost = sum(players[game].state["board"]["sites"][:count].count(".") for game, count in confirmed.items())

    async def play(game: str) -> None:
        with contextlib.suppress(ConnectionClosed):
            for site in range(players[game].state["board"]["played"], len(_BOARD.grid.sites)):
                await players[game].ask("move", move=_BOARD.spell(site))
                confirmed[game] = site + 1
                first_move.set()
                await asyncio.sleep(1 / MESSAGES_A_SECOND)

    first_move = asyncio.Event()
    playing = asyncio.gather(*map(play, confirmed if seconds else ()))
    if seconds:
        await first_move.wait()
        await asyncio.sleep(seconds)
    app.process.kill()
    await playing
    await asyncio.gather(*(player.socket.close() for player in players.values()))
    return lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as home:
        outcome = crash_rounds(rounds, Path(home))
    print(f"{rounds} kills, {outcome.acknowledged} moves acknowledged, {outcome.lost} lost")
    raise SystemExit(outcome.lost > 0)


if __name__ == "__main__":
    main()
