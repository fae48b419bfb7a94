"""The lessons. They keep no state: the page sends the moves so far."""

from fastapi import APIRouter, Request

from gridclaim.app.services import ForHost, read_json
from gridclaim.app.views import board_view
from gridclaim.core.errors import SetupError, quoted, require_whole
from gridclaim.formats.syntax.fields import JsonObject, list_of, required
from gridclaim.play.coaching.lessons import LESSONS, Lesson, judge

router = APIRouter(prefix="/api/lessons")


@router.get("")
async def lessons(_services: ForHost) -> JsonObject:
    return {
        "lessons": [{"name": name, "game": each.game, "title": each.title} for name, each in LESSONS.items()]
    }


@router.get("/{name}")
async def lesson(name: str, _services: ForHost) -> JsonObject:
    found = _lesson(name)
    later = list(LESSONS.items())[list(LESSONS).index(name) + 1 :]
    return {
        "title": found.title,
        "seats": list(map(vars, found.steps[0].match().seats)),
        "steps": [{"task": step.task, "board": board_view(step.match())} for step in found.steps],
        "next": next(
            ({"name": name, "title": each.title} for name, each in later if each.game == found.game), None
        ),
    }


@router.post("/{name}/{index}")
async def answer(name: str, index: int, request: Request, services: ForHost) -> JsonObject:
    found, data = _lesson(name), await read_json(request)
    step = found.steps[require_whole("the step", index, 0, len(found.steps) - 1)]
    moves = list_of(data, "moves", str)
    judgement = await services.worker.run(found.game, judge, step, moves, required(data, "move", str))
    match = step.match(judgement.moves)
    boards = [board_view(match, played) for played in range(len(moves) + 1, len(match.moves) + 1)]
    return vars(judgement) | {"right": judgement.better is None, "boards": boards}


def _lesson(name: str) -> Lesson:
    if name not in LESSONS:
        raise SetupError(f"there is no lesson {quoted(name)}")
    return LESSONS[name]
