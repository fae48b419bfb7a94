"""Small pieces of English that every front end needs."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    """Such as "Ann, Bo and Cy"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def sentence(message: object) -> str:
    """An error's message as a sentence. One that starts with a move, such as `b3`, keeps its case."""
    text = str(message)
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.isalpha() else text).removesuffix(".") + "."


def clock_time(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
