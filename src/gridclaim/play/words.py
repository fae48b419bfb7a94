"""Small pieces of English that every front end needs."""

TITLES = {"flood": "Flood-It", "dots": "Dots", "boxes": "Boxes", "cube": "Cube"}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def sentence(message: object) -> str:
    """An error's message as a sentence. One that starts with a move, such as `b3`, keeps its case."""
    text = str(message)
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.isalpha() else text).removesuffix(".") + "."


def clock_time(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
