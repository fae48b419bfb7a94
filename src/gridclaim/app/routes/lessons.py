"""The lessons. They keep no state: the page sends the moves so far."""

from typing import Annotated

from fastapi import APIRouter

from gridclaim.app.protocol.answers import LessonLink, LessonPage, LessonReply, Lessons
from gridclaim.app.protocol.requests import LessonMove
from gridclaim.app.services import ForAnyone, Me, body
from gridclaim.app.views import board_view
from gridclaim.core.errors import SetupError, quoted, require_whole
from gridclaim.engines.worker.queue import Ticket, Urgency
from gridclaim.play.coaching.lessons import LESSONS, Lesson, judge

router = APIRouter(prefix="/api/lessons")


@router.get("")
async def lessons(_me: Me) -> Lessons:
    return {
        "lessons": [{"name": name, "game": each.game, "title": each.title} for name, each in LESSONS.items()]
    }


@router.get("/{name}")
async def lesson(name: str, _me: Me) -> LessonPage:
    found = _lesson(name)
    later = list(LESSONS.items())[list(LESSONS).index(name) + 1 :]
    return {
        "title": found.title,
        "seats": list(found.steps[0].match().seats),
        "steps": [{"task": step.task, "board": board_view(step.match())} for step in found.steps],
        "next": next(
            (LessonLink(name=name, title=each.title) for name, each in later if each.game == found.game), None
        ),
    }


@router.post("/{name}/{index}")
async def answer(
    name: str, index: int, me: Me, services: ForAnyone, asked: Annotated[LessonMove, body(LessonMove)]
) -> LessonReply:
    found = _lesson(name)
    step = found.steps[require_whole("the step", index, 0, len(found.steps) - 1)]
    ticket = Ticket(services.engines, found.game, me.id, Urgency.MOVE)
    judgement = await ticket.run(judge, step, asked.moves, asked.move)
    match = step.match(judgement.moves)
    boards = [board_view(match, played) for played in range(len(asked.moves) + 1, len(match.moves) + 1)]
    return {
        "moves": list(judgement.moves),
        "comment": judgement.comment,
        "better": judgement.better,
        "done": judgement.done,
        "right": judgement.better is None,
        "boards": boards,
    }


def _lesson(name: str) -> Lesson:
    if name not in LESSONS:
        raise SetupError(f"there is no lesson {quoted(name)}")
    return LESSONS[name]
