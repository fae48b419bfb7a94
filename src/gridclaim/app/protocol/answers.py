"""What HTTP requests are answered with."""

from typing_extensions import TypedDict

from gridclaim.app.protocol.messages import BoardBase, extensible
from gridclaim.play.exchange.transfers import Progress
from gridclaim.play.match.ending import Reason
from gridclaim.play.match.seats import Seat
from gridclaim.play.storage.statistics import Against, Streak


class Nothing(TypedDict):
    pass


class Health(TypedDict):
    status: str


class GameInfo(TypedDict):
    name: str
    title: str
    pitch: str
    rules: list[str]


class Session(TypedDict):
    host: bool
    guest: bool
    lan: bool
    warning: str | None
    games: list[GameInfo]
    cube: GameInfo


class Exited(TypedDict):
    saved: bool


@extensible
class Most(TypedDict):
    level: int
    levelBeyondTwo: int


@extensible
class Choices(TypedDict):
    """What the settings of a new game can be."""

    playerColors: list[str]
    most: Most


class Created(TypedDict):
    id: str


class PuzzleSummary(TypedDict):
    """Every summary has these, as it did in the first release, but they are empty except for a puzzle."""

    colors: int | None
    par: int | None
    par_proved: bool
    won: bool
    daily: str | None
    helps: list[str]


class Summary(PuzzleSummary):
    """`result` is a sentence once the game has ended. A `shared` game was played by someone else."""

    game: str
    size: str
    moves: int
    seconds: float
    reason: Reason | None
    result: str | None
    names: list[str]
    levels: list[int | None]
    leaders: list[int]
    practice: bool
    shared: bool


class OpenRoom(TypedDict):
    id: str
    invitation: str
    open: int
    seated: bool
    summary: Summary


class OpenRooms(TypedDict):
    rooms: list[OpenRoom]


class Resumable(TypedDict):
    id: str
    summary: Summary


class Card(TypedDict):
    """The game to resume, or else a short one that plays itself."""

    resume: Resumable | None
    seats: list[Seat]
    boards: list[BoardBase]


class Home(TypedDict):
    streak: Streak
    games: dict[str, Card]


class HistoryLine(TypedDict):
    id: str
    updated: float
    summary: Summary


class HistoryPage(TypedDict):
    games: list[HistoryLine]
    more: bool


@extensible
class Figures(TypedDict):
    finished: dict[str, int]
    streak: Streak
    against: list[Against]


class FileForms(TypedDict):
    forms: list[str]


class Imported(TypedDict):
    """`ids` says where each of the file's games can be opened, whether it was `added` or was there already."""

    ids: list[str]
    added: int


class Transfers(TypedDict):
    importing: Progress | None
    exporting: Progress | None


class Shareable(TypedDict):
    """The query of a link that holds the board, and the files that the game can be written as."""

    query: str
    forms: list[str]


class LessonLink(TypedDict):
    name: str
    title: str


class LessonEntry(LessonLink):
    game: str


class Lessons(TypedDict):
    lessons: list[LessonEntry]


class LessonStep(TypedDict):
    task: str
    board: BoardBase


class LessonPage(TypedDict):
    title: str
    seats: list[Seat]
    steps: list[LessonStep]
    next: LessonLink | None


class LessonReply(TypedDict):
    moves: list[str]
    comment: str
    better: str | None
    done: bool
    right: bool
    boards: list[BoardBase]


class CubeInvitations(TypedDict):
    player: str
    spectator: str
    pad: str
