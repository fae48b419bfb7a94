import json

import httpx2
from storing import locked

SAVE = "Save file"
PLAIN = """
Object.assign(document.createElement("a"), { href: "%s", download: "" }).click()
"""
BLOB = """
fetch("/api/archive").then((answer) => answer.blob()).then((blob) => {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: "from-a-script.json" }).click();
  URL.revokeObjectURL(href);
})
"""


def new_game(window):
    answer = httpx2.post(f"{window.process.url}/api/games", json={"game": "boxes"}, trust_env=False)
    return answer.json()["id"]


def wait_for_file(window, path, holding):
    window.wait_for(lambda: path.exists() and holding in path.read_text(), path.name)
    assert json.loads(path.read_text())


def test_a_link_and_a_blob_are_saved_in_downloads_under_their_own_names(window):
    game = new_game(window)
    for script, name in ((PLAIN % "/api/archive", "gridclaim-games.json"), (BLOB, "from-a-script.json")):
        window.evaluate(script)
        window.answer(SAVE, "Return")
        wait_for_file(window, window.downloads / name, game)


def test_only_the_chosen_file_is_written_and_nothing_after_cancel(window, tmp_path):
    game = new_game(window)
    window.evaluate(BLOB)
    window.answer(SAVE, "Escape")
    chosen = tmp_path / "my game.json"
    chosen.write_text("an older export")
    window.evaluate(PLAIN % f"/api/games/{game}/file?form=json")
    window.answer(SAVE, "Return", text=str(chosen))
    window.answer(SAVE, "alt+y")  # Yes, replace it.
    wait_for_file(window, chosen, game)
    window.wait_for(lambda: not any(window.downloads.iterdir()), "an empty Downloads folder")


def test_a_download_that_fails_says_so(window):
    window.evaluate(PLAIN % "/api/games/deleted/file?form=json")
    window.answer(SAVE, "Return")
    window.answer("Not saved", "Return")
    assert list(window.downloads.iterdir()) == []


def test_games_that_cannot_be_saved_end_the_program_with_a_fault(window, home):
    with locked(home):
        new_game(window)
        window.process.terminate()
        assert window.process.wait(60) == 1
    assert len(list(home.glob("gridclaim-rescue-*.json"))) == 1


def test_the_program_ends_cleanly_while_it_asks_where_to_save(window):
    window.evaluate(BLOB)
    window.dialog(SAVE)
    window.process.terminate()
    assert window.process.wait(60) == 0
