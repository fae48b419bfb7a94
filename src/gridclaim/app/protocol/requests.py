"""The bodies of HTTP requests."""

from pydantic import Field

from gridclaim.app.protocol.incoming import Incoming, SeatChoice
from gridclaim.core.errors import FormatError
from gridclaim.play.games.kind import Settings


class NewGame(Incoming):
    """The board comes from the first that is given of `daily`, a link's `query`, `position` and `game`.

    Friends in the game that it `replaces` are invited on, and a board that was only looked at is forgotten.
    """

    daily: str | None = None
    query: str | None = None
    position: str | None = None
    game: str | None = None
    rows: int | None = None
    cols: int | None = None
    seed: int | None = None
    colors: int | None = None
    start: str | None = None
    difficulty: str | None = None
    seats: list[SeatChoice] = Field(default_factory=list)
    points: bool = False
    replaces: str | None = None

    def settings(self, game: str | None) -> Settings:
        if game is None:
            raise FormatError('"game" is missing')
        if (self.rows is None) != (self.cols is None):
            raise FormatError(f'"{"rows" if self.rows is None else "cols"}" is missing')
        size = None if self.rows is None or self.cols is None else (self.rows, self.cols)
        seats = tuple(choice.seat for choice in self.seats)
        return Settings(game, size, self.seed, self.colors, self.start, self.difficulty, seats, self.points)


class LessonMove(Incoming):
    """`moves` are those so far, since a lesson keeps no state."""

    move: str
    moves: list[str] = Field(default_factory=list)
