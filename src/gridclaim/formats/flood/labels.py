"""What a label says of itself: whether it is the sort of thing that people call a colour."""

import re
import unicodedata
from enum import Enum, auto

from gridclaim.core.flood import MAX_COLORS
from gridclaim.formats.flood.rows import COLOR_WORDS

_MORE_NAMES = """
    amber aqua azure beige coral cream crimson forest fuchsia gold indigo ivory khaki lavender lilac maroon mint
    navy olive peach plum salmon scarlet silver sky tan turquoise
    rot gelb grün gruen blau lila violett rosa türkis braun weiss grau schwarz
    rouge jaune vert bleu mauve rose marron blanc gris noir
    rojo naranja amarillo verde azul morado violeta marrón blanco negro
    rosso arancione giallo blu azzurro viola marrone bianco grigio nero
    vermelho laranja amarelo roxo branco cinza preto
    rood oranje geel groen blauw paars roze bruin wit grijs zwart
"""
_NAMES = "|".join([*sorted(COLOR_WORDS), *_MORE_NAMES.split()])
_NAME = re.compile(rf"(light|dark|hell|dunkel|[^\W\d]+[-_])?({_NAMES})|#([0-9a-f]{{3}}){{1,2}}")
_SOLID_SYMBOLS = frozenset("#@%&$")
_STROKE = re.compile(r"[-_=\u2010-\u2015\u2500-\u257f]")


class LabelSort(Enum):
    DIGIT = auto()
    NUMBER = auto()
    LETTER = auto()
    PICTURE = auto()
    NAME = auto()
    WORD = auto()
    MARK = auto()
    OTHER = auto()


def kind_of(label: str) -> LabelSort:
    """For a label as `plain_label` gives it."""
    if label.isdigit():
        return LabelSort.DIGIT if len(label) == 1 else LabelSort.NUMBER
    if len(label) == 1:
        return _kind_of_character(label)
    if _NAME.fullmatch(label):
        return LabelSort.NAME
    if _kind_of_character(label[0]) is LabelSort.PICTURE and not any(map(str.isascii, label)):
        return LabelSort.PICTURE  # An emoji may be several characters.
    # A hyphen joins words, as in light-blue. After a digit it makes an edge or a date.
    is_word = all(unicodedata.category(char)[0] in "LMN" or char in "-_" for char in label)
    return (
        LabelSort.WORD if is_word and label[0].isalnum() and not re.search(r"\d-", label) else LabelSort.OTHER
    )


def _kind_of_character(char: str) -> LabelSort:
    if char.isalpha():
        return LabelSort.LETTER
    category = unicodedata.category(char)
    if _STROKE.match(char) or category[0] not in "PS":
        return LabelSort.OTHER
    return LabelSort.PICTURE if category == "So" or char in _SOLID_SYMBOLS else LabelSort.MARK


def is_unfamiliar(label: str) -> bool:
    """A word or a large number. It can be a colour, but only the way that a board uses it can show that."""
    kind = kind_of(label)
    return kind is LabelSort.WORD or (
        kind is LabelSort.NUMBER and not (label.isdecimal() and int(label[:9]) <= MAX_COLORS)
    )


def unlike_colors(labels: set[str]) -> set[str]:
    """Labels that are no colours. Marks such as `.` and `*` draw diagrams, unless beside a `#` or the like."""
    is_all_symbols = bool(labels & _SOLID_SYMBOLS) and not any(map(str.isalnum, labels))
    unlike = {LabelSort.OTHER} if is_all_symbols else {LabelSort.OTHER, LabelSort.MARK}
    return {label for label in labels if kind_of(label) in unlike}
