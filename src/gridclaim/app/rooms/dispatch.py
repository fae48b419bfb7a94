"""The one table of socket commands: for each kind of room, what can be asked, and who may ask it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar, cast, get_args

from gridclaim.app.protocol.commands import Command
from gridclaim.app.rooms.audience import Audience, M, Member, Permission
from gridclaim.core.errors import FormatError, quoted
from gridclaim.formats.syntax.fields import JsonObject, required

R = TypeVar("R")
C = TypeVar("C", bound=Command)

Handler = Callable[[R, M, C], Awaitable[None] | None]


class Entitlement(NamedTuple):
    """`what` names the command in a refusal."""

    model: type[Command]
    permission: Permission
    what: str
    handler: Handler[object, Member, Command]


COMMANDS: dict[tuple[type, str], Entitlement] = {}


def command(
    room: type[R], model: type[C], permission: Permission, what: str = ""
) -> Callable[[Handler[R, M, C]], Handler[R, M, C]]:
    (name,) = get_args(model.model_fields["do"].annotation)

    def enter(handler: Handler[R, M, C]) -> Handler[R, M, C]:
        anonymous = cast(Handler[object, Member, Command], handler)
        COMMANDS[room, name] = Entitlement(model, permission, what or name, anonymous)
        return handler

    return enter


async def carry_out(room: Audience[M], member: M, data: JsonObject) -> None:
    name = required(data, "do", str)
    if (entry := COMMANDS.get((type(room), name))) is None:
        raise FormatError(f"there is no command {quoted(name)}")
    room.require(member, entry.permission, entry.what)
    if (rest := entry.handler(room, member, entry.model.parse(data))) is not None:
        await rest
    await room.settle()


async def attend(room: Audience[M], member: M) -> None:
    """Be in the room until the socket closes."""
    with room.attended_by(member):
        await member.peer.serve(lambda data: carry_out(room, member, data))
