"""A board in the terminal app, played by mouse or by arrow keys."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Static

from gridclaim.console import reports
from gridclaim.console.games import look_of
from gridclaim.console.games.look import Spot
from gridclaim.play.live.game import LiveGame

_MARGIN = 4


class BoardWidget(Static):
    DEFAULT_CSS = "BoardWidget { width: auto; height: auto; }"
    ALLOW_SELECT = False

    @dataclass
    class Played(Message):
        move: str

    def __init__(self, game: LiveGame) -> None:
        super().__init__(markup=False)
        self.overlay = False
        self.cursor: Spot | None = None
        self._game = game
        self._look = look_of(game.match)
        self._spots = list(self._look.moves_by_spot(game.match.start))

    def redraw(self) -> None:
        cursor = None if self._game.match.is_over else self.cursor
        self.update(reports.picture(self._game, cursor=cursor, overlay=self.overlay))

    def move_cursor(self, down: int, across: int) -> Region:
        """Go to the nearest spot in that direction. Returns the part of the board that should be in view."""
        if self.cursor is None:
            self.cursor = self._spots[0]
        else:
            row, col = self.cursor
            ahead = [
                (r, c)
                for r, c in self._spots
                if ((r - row) * down > 0 if down else r == row and (c - col) * across > 0)
            ]
            # Between two edges that are as near, zigzag, so that going down stays in one column.
            self.cursor = min(
                ahead,
                key=lambda at: (abs(at[0] - row), abs(at[1] - col), at[1] // 2 != col // 2),
                default=self.cursor,
            )
        self.redraw()
        columns, line = self._look.place(self.cursor)
        return Region(columns.start - _MARGIN, line - 1, len(columns) + 2 * _MARGIN, 3)

    @property
    def move_at_cursor(self) -> str | None:
        return self.cursor and self._look.moves_by_spot(self._game.match.state)[self.cursor]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (spot := self._nearest(event)) != self.cursor:
            self.cursor = spot
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        self.cursor = self._nearest(event)
        if move := self.move_at_cursor:
            self.post_message(self.Played(move))

    def _nearest(self, event: events.MouseEvent) -> Spot | None:
        """None between spots, as in the middle of a square."""
        places = ((spot, *self._look.place(spot)) for spot in self._spots)
        return next((spot for spot, columns, line in places if line == event.y and event.x in columns), None)
