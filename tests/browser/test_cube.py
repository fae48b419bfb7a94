import pytest
from browsing import PHONE, assert_accessible, assert_fits, takes_taps, time_stopped
from cube_support import HeldTime, cube_server
from playwright.sync_api import expect
from support import until

# Of each cube: whether its player's head is on the side that is hit at that spot, and which way up is.
HEADS_IN_VIEW = """() => [...document.querySelectorAll(".cube-solid")].map((solid, seat) => {
    const pointer = solid.querySelector(`.cube-pointer[data-color=${seat ? "orange" : "blue"}]`);
    const up = pointer?.querySelector("[data-steer=up]");
    if (!up) return false;
    const middle = (element) => {
        const box = element.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    const [[x, y], [upX, upY]] = [pointer, up].map(middle);
    const face = document.elementFromPoint(x, y)?.closest(".cube-face");
    return face === pointer.closest(".cube-face") && y - upY > 2 * Math.abs(x - upX) && face.dataset.side;
}).join()"""

# Chromium cannot be given a real gamepad, so this stands in for its API.
GAMEPAD = """
window.pad = {index: 0, axes: [0, 0], buttons: Array.from({length: 16}, () => ({pressed: false}))};
window.pads = [];
navigator.getGamepads = () => pads;
window.plug = (isIn) => {
    pads = isIn ? [pad] : [null];
    dispatchEvent(Object.assign(new Event(isIn ? "gamepadconnected" : "gamepaddisconnected"), {gamepad: pad}));
};
"""


@pytest.fixture
def server():
    with cube_server() as started:
        yield started


def opened(page, address="/cube"):
    page.emulate_media(reduced_motion="reduce")  # Without a GPU, a swaying cube takes a whole core.
    page.goto(address)
    expect(page.locator(".message")).not_to_be_empty()
    return page


def type_keys(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_two_players_finish_a_game_by_keys_and_each_sees_their_head(server, page):
    cube = HeldTime(server, ticks=24)
    assert_accessible(opened(page))
    type_keys(page, "w ArrowUp")
    cube.await_seats(True, True)
    cube.run_to(3)
    page.wait_for_function(f"() => ({HEADS_IN_VIEW})() === 'left,right'")
    page.keyboard.down("ArrowUp")
    type_keys(page, "d s")
    cube.await_presses(2, 0)
    cube.run_to(9)
    page.keyboard.down("ArrowUp")  # Auto-repeat, beyond the seam.
    page.wait_for_function(f"() => ({HEADS_IN_VIEW})() === 'left,top'")
    type_keys(page, "Space")
    expect(page.locator(".message")).to_contain_text("Paused")
    assert_fits(page)
    type_keys(page, "v")
    expect(page.locator("[data-cubes='0'] .cube-face")).to_have_count(4)
    assert_accessible(page)
    type_keys(page, "p")
    until(lambda: cube.loop.phase == "play")
    cube.run_to(24)
    expect(page.locator(".message")).to_have_text("Blue wins, 13 pixels to 9.")
    assert set(cube.loop.match.moves) == {"..", "R.", "D."}
    page.get_by_role("button", name="Rematch").press("Enter")
    expect(page.locator(".message")).to_have_text("Get ready.")


def test_a_phone_steers_as_a_pad_and_keeps_its_seat_across_a_reload(server, new_page):
    cube, host = HeldTime(server, ticks=12), opened(new_page())
    host.get_by_role("button", name="Invite friends").click()
    phone = opened(new_page(**PHONE), host.get_by_label("Invitation link").input_value())
    assert_accessible(host)
    type_keys(host, "Escape")
    assert_fits(phone)
    host.get_by_role("button", name="Play a friend").click()
    cube.await_seats(True, True)
    cube.run_to(3)
    phone.goto("about:blank")
    expect(host.locator(".player[data-color=orange]")).to_contain_text("Offline")
    opened(phone, cube.links["pad"])
    expect(phone.locator(".cube-pad-seat")).to_contain_text("Orange")
    expect(phone.locator(".connection")).to_have_text("Online")
    assert_accessible(phone)
    phone.touchscreen.tap(40, 400)
    phone.touchscreen.tap(180, 600)
    cube.await_presses(0, 2)
    cube.run_to(12)
    expect(phone.locator(".message")).to_have_text("You win, 13 pixels to 9.")
    expect(host.locator(".message")).to_have_text("Orange wins, 13 pixels to 9.")


def test_a_phone_plays_on_its_own_screen_while_a_spectator_watches(server, new_page):
    cube = HeldTime(server, ticks=12)
    phone, spectator = (
        opened(new_page(**PHONE), cube.links["player"]),
        opened(new_page(), cube.links["spectator"]),
    )
    phone.get_by_role("button", name="Play the computer").tap()
    cube.await_seats(True, False)
    cube.run_to(3)
    type_keys(spectator, "a")
    expect(spectator.locator(".message")).to_have_text("You are watching.")
    phone.get_by_role("button", name="Steer right").tap()
    cube.await_presses(1, 1)
    touch = phone.context.new_cdp_session(phone)
    for kind, points in (("Start", [200]), ("Move", [260]), ("End", [])):
        points = [{"x": 180, "y": y} for y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    cube.await_presses(2, 1)
    cube.run_to(5)
    assert [move[0] for move in cube.loop.match.moves[3:]] == ["R", "D"]
    assert_fits(phone)
    with time_stopped(phone):
        cube.run_until(lambda: cube.loop.phase == "result")
        assert not takes_taps(phone.get_by_role("button", name="Rematch"))
    phone.get_by_role("button", name="Rematch").tap()
    until(lambda: cube.loop.phase == "countdown")


def test_options_a_drag_and_a_gamepad_that_is_plugged_in_twice(server, page):
    cube = HeldTime(server)
    page.add_init_script(GAMEPAD)
    body = opened(page).locator(".cube-body")
    expect(body).to_have_attribute("style", "transform: rotateX(-26deg) rotateY(35deg);")
    page.mouse.move(720, 400)
    page.mouse.down()
    page.mouse.move(520, 400)
    page.mouse.up()
    expect(body).to_have_attribute("style", "transform: rotateX(-26deg) rotateY(-55deg);")
    page.evaluate("plug(true)")
    type_keys(page, "o")
    for group, choice in (("Sides", "Three"), ("Computer", "Hard"), ("Seat for gamepad 1", "Orange")):
        page.get_by_role("group", name=group).get_by_label(choice).check()
    page.get_by_role("dialog").get_by_label("Speed").press("ArrowRight")
    assert_accessible(page)
    type_keys(page, "Escape")
    until(lambda: cube.loop.options.speed == 7)
    page.evaluate("pad.buttons[0].pressed = true")
    cube.await_seats(False, True)
    cube.run_to(1)
    page.evaluate("pad.buttons[0].pressed = false; plug(false); plug(true); pad.axes[0] = -1")
    cube.await_presses(1, 1)
    cube.run_to(2)
    match = cube.loop.match
    assert (match.moves[1][1], match.seats[0].level, match.start.setup.sides) == ("L", 3, 3)
