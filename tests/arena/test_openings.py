import pytest
from bot_support import match
from support import after, run

from gridclaim import FormatError, parse_position
from gridclaim.arena.contestants import TimeLimits
from gridclaim.arena.games import schedule
from gridclaim.arena.openings import Opening, read_openings

POSITION = "boxes:2x2:100000000001"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "openings.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_kind_of_line_is_read_however_it_was_saved(file, encoding):
    lines = ["# Mine", "A1-B1, 7", "", f"{POSITION}\t-2", f'{{"position": "{POSITION}"}}', '{"moves": [3]}']
    file.write_bytes("\r\n".join(lines).encode(encoding))
    wanted = [("boxes:2x2", (0, 7)), (POSITION, ()), (POSITION, ()), ("boxes:2x2", (3,))]
    assert read_openings(file, "boxes:2x2") == wanted


def test_pairs_take_the_lines_in_turn_and_add_random_moves():
    lines = [Opening("boxes:2x2", (0,)), Opening(POSITION)]
    fixtures = list(schedule("boxes:2x2", ["level:1"] * 2, 6, TimeLimits(), opening=2, openings=lines))
    starts = [(fixture.game, len(fixture.opening)) for fixture in fixtures]
    assert starts == [("boxes:2x2", 3)] * 2 + [(POSITION, 2)] * 2 + [("boxes:2x2", 3)] * 2
    assert fixtures[0].opening[0] == fixtures[5].opening[0] == 0


def test_training_data_serves_as_openings_and_the_games_replay(file):
    run("dataset", "boxes:3x3", "--count", 2, "--free", 18, "--seed", 1, "--output", file)
    games = match("boxes:3x3", "level:2", "level:1", "--openings", file, "--games", 4, "--jobs", 1)["results"]
    assert len({game["game"] for game in games}) == 2
    for game in games:
        assert (len(game["moves"]), after(parse_position(game["game"]), game["moves"]).is_over) == (18, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("0 0", "move 2: a1-b1 is already taken"),
        ("z9-z8", "z9 is off the board"),
        ("12", "there is no site 12"),
        ("boxes:3x3", "the match is on boxes:2x2, but this opening is on boxes:3x3"),
        ("dots:2x2", "the match is on boxes:2x2"),
        ("boxes:2x2:" + "1" * 12, "this opening leaves nothing to play"),
        ('{"moves": [', "this is not valid JSON"),
        ('{"value": 1}', "an opening needs"),
    ],
)
def test_a_fault_names_its_line(file, line, words):
    file.write_text(f"0\n{line}\n")
    with pytest.raises(FormatError, match=f"openings.txt, line 2: {words}"):
        read_openings(file, "boxes:2x2")


def test_a_missing_or_empty_file_is_named(file):
    with pytest.raises(FormatError, match=r"openings\.txt: cannot be read"):
        read_openings(file, "cube")
    file.write_text("# Nothing yet\n")
    with pytest.raises(FormatError, match=r"openings\.txt: there is no opening"):
        read_openings(file, "cube")
