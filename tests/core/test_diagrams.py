import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import after

from gridclaim import Boxes, Dots, Flood, MalformedMoveError, SetupError, parse_position

BOXES = """\
   a   b   c
1  .---.   .
   | O |
2  .---.---.
X 0, O 1; X to move"""

DOTS = """\
   a   b   c
1  X---O   .
   |X:3|(9)
2  #---X   .
X 3, O 0, # 0; X to move"""

WIDE = """\
    a     b
1   .-----.
   -12    |
2   .  7  ."""


def test_print_draws_the_board():
    assert str(after(Boxes(1, 2), [0, 2, 4, 5, 3])) == BOXES
    assert str(after(Dots(1, 2, players=3, points=(3, 9)), "a1 b1 a2 b2")) == DOTS
    assert str(parse_position("boxes:1x1:1111")).endswith("| * |\n2  .---.\nX 0, O 0; the game is over")


def test_labels_widen_the_diagram():
    assert after(Boxes(1, 1), [0, 3]).diagram({"a1-a2": -12, 1: 7}) == WIDE
    with pytest.raises(MalformedMoveError, match="no site 4"):
        Boxes(1, 1).diagram({4: 0})
    with pytest.raises(SetupError, match="dictionary"):
        Boxes(1, 1).diagram([1])


def test_the_letters_stay_over_their_dots_on_a_large_board():
    letters, first, *_, last = Dots(10, 30).diagram().splitlines()
    assert (letters.index("ae"), last[:5]) == (first.rindex("."), "11  .")


@pytest.mark.parametrize(
    ("board", "words"),
    [(Boxes(2, 2).play(0), "O: 0, to move"), (Dots(1, 1, players=4), "@: 0"), (Flood.from_rows(["12"]), "2")],
)
def test_a_notebook_gets_a_picture(board, words):
    assert words in ElementTree.fromstring(board._repr_svg_()).itertext()


def test_the_picture_needs_no_other_import():
    code = "from gridclaim import Boxes; print(Boxes(1, 1)._repr_svg_())"
    assert subprocess.check_output([sys.executable, "-c", code]).startswith(b"<svg")
