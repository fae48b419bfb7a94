"""A board in the terminal app, played by mouse or by arrow keys."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Static

from gridclaim.console import reports
from gridclaim.console.boards import CELL_WIDTH, LABEL_WIDTH, SQUARE_WIDTH, Spot, board_text, site_spot
from gridclaim.core.flood import Flood
from gridclaim.play.live.game import LiveGame

_HALF_SQUARE = SQUARE_WIDTH // 2


class BoardWidget(Static):
    DEFAULT_CSS = "BoardWidget { width: auto; height: auto; }"
    ALLOW_SELECT = False

    @dataclass
    class Played(Message):
        move: str

    def __init__(self, table: LiveGame) -> None:
        super().__init__(markup=False)
        self.overlay = False
        self.cursor: Spot | None = None
        self._table = table
        start = table.match.start
        self._is_flood = isinstance(start, Flood)
        if isinstance(start, Flood):
            self._spots = {(cell // start.cols, cell % start.cols): cell for cell in range(len(start.cells))}
        else:
            self._spots = {site_spot(start, site): site for site in range(len(start.grid.sites))}

    def redraw(self) -> None:
        match = self._table.match
        cursor = None if match.state.is_over else self.cursor
        self.update(
            board_text(
                match.state, match.seats, reports.marks(self._table, cursor=cursor, overlay=self.overlay)
            )
        )

    def move_cursor(self, down: int, across: int) -> Region:
        """Go to the nearest spot in that direction. Returns the part of the board that should be in view."""
        if self.cursor is None:
            self.cursor = next(iter(self._spots))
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
        x, y = self._place(self.cursor)
        return Region(x - LABEL_WIDTH, y - 1, 2 * LABEL_WIDTH, 3)

    @property
    def move_at_cursor(self) -> str | None:
        if self.cursor is None:
            return None
        state, index = self._table.match.state, self._spots[self.cursor]
        return str(state.colors[state.cells[index]] if self._is_flood else state.spell(index))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (spot := self._nearest(event)) != self.cursor:
            self.cursor = spot
            self.redraw()

    def on_click(self, event: events.Click) -> None:
        self.cursor = self._nearest(event)
        if move := self.move_at_cursor:
            self.post_message(self.Played(move))

    def _place(self, spot: Spot) -> tuple[int, int]:
        row, col = spot
        return (col * CELL_WIDTH, row) if self._is_flood else (LABEL_WIDTH + col * _HALF_SQUARE, row + 1)

    def _nearest(self, event: events.MouseEvent) -> Spot | None:
        """None where two sites are as near, as in the middle of a square."""
        if self._is_flood:
            spot = event.y, event.x // CELL_WIDTH
            return spot if spot in self._spots else None
        near = [
            spot
            for spot in self._spots
            if spot[0] == event.y - 1 and abs(self._place(spot)[0] - event.x) <= 1
        ]
        return near[0] if near else None
