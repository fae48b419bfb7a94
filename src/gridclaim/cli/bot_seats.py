"""Programs in the seats of `gridclaim play`, on the protocol that the arena speaks."""

import asyncio
import contextlib
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import IO

from gridclaim.arena.contestants import ForfeitError, Program, TimeLimits
from gridclaim.arena.referees import referee_for
from gridclaim.arena.referees.referee import Move, Scored, Turn
from gridclaim.cli.messages import printable
from gridclaim.core.errors import GridclaimError, SetupError
from gridclaim.core.state import Board
from gridclaim.formats.codecs import format_board
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import MAX_NAME_LENGTH

# A person can wait, and no game is lost on time, so only a bot that has hung is cut off.
_GRACE_SECONDS = 60.0
_LOG_SHOWN = 1 << 14
_FOLDERS = re.compile(r"\S*[/\\]|[\"']")


def bot_name(command: str, taken: Iterable[str]) -> str:
    """The same for the same command, which is how a bot finds its seat in a game that is resumed."""
    name, used = " ".join(printable(f"Bot {_FOLDERS.sub('', command)}").split()), set(taken)
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    names = (name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in names if each not in used)


class SeatedBot:
    """One process serves all its games. After a fault the next request starts it anew, so it can be mended."""

    def __init__(self, name: str, command: str, seconds: float, log: IO[bytes] | None) -> None:
        self._name, self._command, self._log = name, command, log
        self._clock = TimeLimits(seconds, _GRACE_SECONDS)
        self._program: Program | None = None
        # One thread, so that the answer to a move that was undone is never taken for that to the next.
        self._thread = ThreadPoolExecutor(1)

    def start(self) -> Program:
        if self._program is None:
            self._program = program = Program(self._command, self._clock, self._log)
            with self._own_faults(""):
                program.get_ready()
            return program
        return self._program

    async def __call__(self, match: Match[Board]) -> str:
        if match.start.players != 2:
            raise SetupError(f"{self._name} plays only games of two")
        game = format_board(match.start)
        referee = referee_for(game)
        moves = tuple(map(referee.read_move, match.moves))
        turn = Turn(game, moves, referee.replay(moves), match.state.turn, 0)
        return referee.spelt(await asyncio.wrap_future(self._thread.submit(self._move, turn)))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._stop()

    def _move(self, turn: Turn[Scored]) -> Move:
        with self._own_faults("; undo or restart to try it again"):
            return self.start().move(turn)

    @contextlib.contextmanager
    def _own_faults(self, advice: str) -> Iterator[None]:
        try:
            yield
        except GridclaimError as error:
            self._stop()
            cause = f"{self._name} {error}" if isinstance(error, ForfeitError) else error
            raise GridclaimError(f"{cause}{advice}") from None

    def _stop(self) -> None:
        program, self._program = self._program, None
        if program:
            program.leave()


@contextlib.contextmanager
def seated_bots(
    commands: Mapping[str, str], seconds: float, *, plain: bool
) -> Iterator[dict[str, SeatedBot]]:
    """The bots by name, ready to play. What they print would spoil a full screen, so there it is shown afterwards."""
    with contextlib.ExitStack() as stack:
        log = None
        if commands and not plain:
            log = stack.enter_context(tempfile.TemporaryFile())
            stack.callback(_show_end_of, log)
        bots = {name: SeatedBot(name, command, seconds, log) for name, command in commands.items()}
        for bot in bots.values():
            stack.callback(bot.close)
            bot.start()
        yield bots


def _show_end_of(log: IO[bytes]) -> None:
    log.seek(max(0, log.seek(0, 2) - _LOG_SHOWN))
    for line in log.read().decode(errors="replace").splitlines():
        print(printable(line), file=sys.stderr)
