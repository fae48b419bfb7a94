"""What a game's page can ask for over its socket."""

from gridclaim.app.lobby import Lobby
from gridclaim.app.room import Member, Room
from gridclaim.app.views import board_view
from gridclaim.core.errors import FormatError, quoted, require_whole
from gridclaim.formats.syntax.fields import JsonObject, list_of, optional, required
from gridclaim.play.match.record import decode_seat
from gridclaim.play.match.seats import Seat


def carry_out(message: JsonObject, member: Member, room: Room, lobby: Lobby) -> None:
    table = room.table
    match required(message, "do", str):
        case "move":
            room.play(member, required(message, "move", str), required(message, "revision", int))
        case "undo":
            room.undo(member)
        case "answer":
            room.answer_takeback(member, required(message, "allow", bool))
        case "redo":
            room.require_private("redo")
            table.redo()
        case "restart":
            room.require_private("restart")
            table.restart()
        case "retry":
            room.require_private("retry")
            table.go_back(required(message, "played", int))
        case "seats":
            room.require_private("change of players")
            table.reseat([decode_seat(seat) for seat in list_of(message, "seats", dict)])
        case "hint":
            room.require_private("hints")
            table.coach.ask_hint()
        case "solution" if required(message, "on", bool):
            table.coach.ask_solution()
        case "solution":
            table.coach.hide_solution()
        case "overlay":
            room.require_private("coach")
            member.wants_overlay = required(message, "on", bool)
            room.broadcast()
        case "review":
            table.coach.ask_review()
        case "look":
            played = require_whole("the move to look at", message.get("played"), 0, len(table.match.moves))
            member.peer.send({"type": "look", "board": board_view(table.match, played)}, replacing="look")
        case "rematch":
            room.require_seat(member)
            member.rematch = member.rematch or lobby.rematch(room)  # A double click makes one game.
            member.peer.send({"type": "go", "id": member.rematch})
        case "sit":
            wish = Seat(optional(message, "name", str) or "", optional(message, "color", str) or "")
            room.sit(member, required(message, "seat", int), wish)
        case "vacate":
            lobby.vacate(room, member, required(message, "seat", int))
        case unknown:
            raise FormatError(f"there is no command {quoted(unknown)}")
