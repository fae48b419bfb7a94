"""The terminal app: a menu, and the screens that it leads to."""

from dataclasses import replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Label, OptionList
from textual.widgets.option_list import Option

from gridclaim.console import reports
from gridclaim.console.dialogs import Confirm, Notice
from gridclaim.console.game_screen import GameScreen, Next
from gridclaim.console.help_screen import HelpScreen
from gridclaim.console.settings_screen import SettingsScreen
from gridclaim.core.errors import GridclaimError
from gridclaim.engines.worker.process import Worker
from gridclaim.play.live.game import PACE_SECONDS, LiveGame
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import Seat
from gridclaim.play.new_game import DEFAULT_LEVEL, TURN_BASED_GAMES, Settings, rematch
from gridclaim.play.opening import daily_game, game_to_resume
from gridclaim.play.storage import statistics
from gridclaim.play.storage.store import Store
from gridclaim.play.words import TITLES, sentence

_MENU = {
    "flood": ("Flood-It", "one colour, against a proved par"),
    "dots": ("Dots", "the fourth corner takes the square"),
    "boxes": ("Boxes", "the pencil-and-paper classic"),
    "cube": ("Cube", "enclose land, in real time"),
    "daily": ("Daily", "today's board of Flood-It"),
    "resume": ("Resume", "your last unfinished game"),
    "records": ("Records", "bests, streak and results"),
    "help": ("Help", "how to play each game"),
    "exit": ("Exit", ""),
}


class TerminalApp(App[None]):
    """`first` is a game to open at once: a match with its revision, or the name of a menu entry."""

    TITLE = "gridclaim"
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #_default { align: center middle; }
    #_default > * { width: 54; max-width: 100%; }
    #_default > Label { text-align: center; margin: 1 0; }
    #entries { height: auto; padding: 1 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", priority=True),
        ("q", "quit"),
        ("question_mark", "help"),
    ]

    def __init__(
        self,
        store: Store,
        worker: Worker,
        first: tuple[Match[Any], int] | str | None = None,
        settings: Settings | None = None,
        *,
        pace: float = PACE_SECONDS,
    ) -> None:
        super().__init__()
        self._store, self._worker, self._first, self._pace = store, worker, first, pace
        self._settings = {
            game: Settings(game, seats=(Seat(), Seat(level=DEFAULT_LEVEL))) for game in TURN_BASED_GAMES
        }
        if settings:
            self._settings[settings.game] = settings

    def compose(self) -> ComposeResult:
        yield Label("[b]gridclaim[/b]\ngames of claiming a grid")
        options = (
            Option(Text.assemble((f"{title:10}", "bold"), pitch), id=name)
            for name, (title, pitch) in _MENU.items()
        )
        yield OptionList(*options, id="entries")
        yield Label(self._store.warning or "Arrows and Enter, or the mouse. ? helps, Q exits.", markup=False)

    def on_mount(self) -> None:
        wanted = [self._first[0].state.game] if isinstance(self._first, tuple) else []
        for game in () if self._first == "cube" else (*wanted, *TURN_BASED_GAMES):
            self._worker.warm_up(game)
        if isinstance(self._first, str):
            self._choose(self._first)
        elif self._first:
            self._play(*self._first)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list.id == "entries" and self._is_at_menu:
            self._choose(str(event.option.id))

    async def action_quit(self) -> None:
        self._choose("exit")

    def action_help(self) -> None:
        if self._is_at_menu:
            self._choose("help")

    @property
    def _is_at_menu(self) -> bool:
        """A choice can arrive late: after another has opened its screen, or after the answer to exit."""
        return len(self.screen_stack) == 1 and self.return_code is None

    def _choose(self, name: str) -> None:
        try:
            match name:
                case "cube":
                    # It brings NumPy, which is slow to load.
                    from gridclaim.console.cube_screen import CubeScreen

                    self.push_screen(CubeScreen())
                case "daily":
                    self._play(*daily_game(self._store, statistics.today()))
                case "resume":
                    self._play(*game_to_resume(self._store))
                case "records":
                    self.push_screen(
                        Notice("\n".join(reports.records([each.summary for each in self._store.listing()])))
                    )
                case "help":
                    entry = list(_MENU)[self.query_one("#entries", OptionList).highlighted or 0]
                    self.push_screen(HelpScreen(entry if entry in TITLES else "flood"))
                case "exit" if not isinstance(self.screen, Confirm):
                    tables = [each.table for each in self.screen_stack if isinstance(each, GameScreen)]
                    saving = (
                        "Mind the warning: games are not being saved."
                        if self._store.warning or any(table.warning for table in tables)
                        else "Your games are saved."
                    )
                    self.push_screen(
                        Confirm(f"Exit gridclaim? {saving}").then(
                            lambda agreed: self.exit() if agreed else None
                        )
                    )
                case game if game in TURN_BASED_GAMES:
                    self._set_up(game)
        except GridclaimError as error:
            self.push_screen(Notice(sentence(error)))

    def _set_up(self, game: str, back_to: LiveGame | None = None) -> None:
        def start(chosen: tuple[Settings, Match[Any]] | None) -> None:
            if chosen:
                self._settings[game] = chosen[0]
                self._play(chosen[1])
                if back_to:
                    self._store.delete_if_untouched(back_to.match.id)
            elif back_to:
                self._show(back_to)

        offered = self._settings[game]
        if back_to:
            offered = replace(offered, size=(back_to.match.start.rows, back_to.match.start.cols))
        self.push_screen(SettingsScreen(offered).then(start))

    def _play(self, match: Match[Any], revision: int = 0) -> None:
        self._show(LiveGame(match, self._store, self._worker, revision=revision, pace=self._pace))

    def _show(self, table: LiveGame) -> None:
        def go_on(wish: Next | None) -> None:
            if wish == "new":
                self._set_up(table.match.state.game, back_to=table)
            elif wish == "again":
                self._play(rematch(table.match))

        self.push_screen(GameScreen(table).then(go_on))
