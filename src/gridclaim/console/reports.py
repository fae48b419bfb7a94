"""A table in words. Names are added to Text as they are, and never read as markup."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

from gridclaim.console.boards import PLAYER_STYLES, SEAT_MARKS, Marks, Spot, swatch_style
from gridclaim.core.flood import Flood
from gridclaim.formats.flood.palette import swatches
from gridclaim.play.coaching.review import Grade
from gridclaim.play.exchange.links import DEFAULT_ADDRESS, board_query
from gridclaim.play.live.game import LiveGame
from gridclaim.play.match.match import Match
from gridclaim.play.storage import statistics
from gridclaim.play.summary import Summary, is_lost, par_words, result_of
from gridclaim.play.words import clock_time, counted


def status(table: LiveGame, width: int) -> Text:
    """Where it is too wide it breaks between players, so that a mark, a name and a score stay together."""
    match, parts = table.match, []
    if challenge := match.challenge:
        limit = "" if challenge.limit is None else f" of {challenge.limit}"
        parts = [Text(f"Moves {len(match.moves)}{limit}", "bold"), Text(par_words(match) or "finding par…")]
    else:
        for index, (seat, score) in enumerate(zip(match.seats, match.state.scores, strict=True)):
            arrow = ">" if index == match.state.turn and not match.state.is_over else ""
            parts.append(
                Text(f"{arrow}{SEAT_MARKS[index]} {seat.name} {score}", f"bold {PLAYER_STYLES[seat.color]}")
            )
    parts.append(Text(clock_time(match.clock.seconds)))
    gap = Text("   ")
    if gap.join(parts).cell_len > width and len(parts) > 3:
        return Text("\n").join([gap.join(parts[:2]), gap.join(parts[2:])])
    return gap.join(parts)


def message(table: LiveGame) -> str:
    """The one thing that the player most needs to know."""
    match, coach = table.match, table.coach
    state = match.state
    if result := result_of(match):
        return result
    if coach.hint:
        return f"Try {shown(match, coach.hint.move)}. {coach.hint.reason}"
    if table.tasks.running - {"par"} and table.is_getting_ready:
        return "The engine is getting ready. This is slow only the first time."
    if table.tasks.running & {"hint", "solution"}:
        return "Thinking…"
    if coach.solution:
        moves, played = coach.solution
        ahead = [shown(match, move) for move in moves[played:]]
        return f"Solution, {counted(len(ahead), 'move')} to go: {' '.join(ahead)}"
    if match.challenge:
        return (
            "Out of moves. You can play on, but it will not count as a win."
            if is_lost(match)
            else f"Your zone is {shown(match, state.color)}. Pick a colour."
        )
    seat = match.seats[state.turn]
    if match.moves and match.states[-2].turn == state.turn:
        return f"{seat.name} captured, and moves again."
    return f"{seat.name} is thinking…" if seat.level else f"{seat.name} to move."


def marks(table: LiveGame, *, cursor: Spot | None = None, overlay: bool = False) -> Marks:
    return Marks(cursor, table.coach.advised_move, table.match.last_turn(), overlay)


def shown(match: Match[Any], move: str) -> str:
    """A move as the board shows it: a colour with a long name also has a symbol."""
    if not isinstance(match.state, Flood):
        return move
    symbol = next(each.symbol for each in swatches(match.state.colors) if each.label == move)
    return move if symbol == move else f"{symbol} ({move})"


def typed_move(match: Match[Any], text: str) -> str:
    """The move that a colour's symbol stands for, or else the text as it is."""
    if not isinstance(match.state, Flood) or text in match.state.colors:
        return text
    return next((each.label for each in swatches(match.state.colors) if each.symbol == text), text)


def legend(board: Flood) -> Text:
    chips = (
        Text(f" {each.symbol}{'' if each.symbol == each.label else f' {each.label}'} ", swatch_style(each))
        for each in swatches(board.colors)
    )
    return Text.assemble("Colours: ", Text(" ").join(chips))


def grade_line(match: Match[Any], grade: Grade) -> str:
    is_flood = isinstance(match.state, Flood)
    played = f"{grade.number}. {'' if is_flood else f'{match.seats[grade.player].name} '}{grade.move}"
    if not grade.loss:
        return f"{played}: {'best (proved)' if grade.proved else 'nothing better found (estimate)'}"
    cost = "" if is_flood else f", costing {grade.loss}"
    better = f"; {grade.better} was better" if grade.better else ""
    return f"{played}: {grade.comment}{cost}{better} ({'proved' if grade.proved else 'estimate'})"


def link(match: Match[Any]) -> str:
    return f"{DEFAULT_ADDRESS}/board?{board_query(match)}"


def records(games: Sequence[Summary]) -> Iterator[str]:
    streak = statistics.streak(games, statistics.today())
    yield f"Daily streak: {counted(streak.days, 'day')}; longest {streak.longest}."
    for best in statistics.flood_bests(games):
        par = f"{'par' if best.par_proved else 'best known'} {best.par}"
        helps = f"help: {', '.join(best.helps)}" if best.helps else "no help"
        yield f"Flood-It {best.size}, {best.colors} colours: best {counted(best.moves, 'move')} ({par}, {helps})."
    for row in statistics.against_computer(games):
        yield f"{row.game.title()} against level {row.level}: won {row.wins}, tied {row.ties}, lost {row.losses}."
