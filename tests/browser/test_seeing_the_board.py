"""Everyone can see and reach the board."""

import pytest
from browsing import assert_accessible, assert_fits, click_sites, contrast, press, site_on_screen, start
from playwright.sync_api import expect

from gridclaim.play.match.seats import PLAYER_COLORS

SEATS = [{"name": "Ann"}, {"name": "Bo"}]


def is_inside(inner, outer):
    a, b = inner.bounding_box(), outer.bounding_box()
    return all(
        b[start] <= a[start] + a[size] / 2 <= b[start] + b[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def zoom_right_in(page):
    expect(page.locator(".picture.zoomable")).to_be_visible()
    for _ in range(6):
        page.keyboard.press("+")


def review_of_a_mistake(page):
    """Ann hands Bo the square that her other move would have won."""
    start(page, position="dots:1x2:110000", seats=SEATS)
    click_sites(page, "a2 b2 c1 c2")
    press(page, "Review")
    expect(page.locator(".mistake")).to_be_attached()


@pytest.mark.parametrize("game", ["flood", "dots"])
def test_a_board_of_twenty_has_zoom_buttons_on_every_phone(page, game):
    page.set_viewport_size({"width": 430, "height": 900})
    start(page, game=game, rows=20, cols=20)
    for width in (430, 402, 390):
        page.set_viewport_size({"width": width, "height": 900})
        expect(page.get_by_role("button", name="Zoom in")).to_be_visible()


def test_zoomed_in_the_hint_a_move_from_elsewhere_and_the_coordinates_stay_in_view(new_page):
    page, other = (new_page(viewport={"width": 390, "height": 700}, reduced_motion="reduce") for _ in "12")
    start(page, position="dots:12x12:" + "11" + "0" * 11 + "1" + "0" * 155)
    other.goto(page.url)
    other.wait_for_selector(".picture")
    zoom_right_in(page)
    picture = page.locator(".picture")
    click_sites(other, "m13")
    expect(page.locator(".halo")).to_be_attached()
    assert is_inside(page.locator(".halo"), picture)
    for name in ("m", "13"):
        assert is_inside(page.locator(".coordinate").get_by_text(name, exact=True), picture)
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_attribute("data-site", "b2")
    assert is_inside(page.locator(".hint"), picture)


def test_zoomed_in_a_flood_hint_is_brought_into_view(new_page):
    page = new_page(viewport={"width": 390, "height": 700})
    start(page, position="flood:30x30:12" + "3" * 28 + "2" + "3" * 869)
    zoom_right_in(page)
    press(page, "Hint")
    page.wait_for_selector(".tint")
    assert is_inside(page.locator(".tint"), page.locator(".picture"))


def test_a_hint_in_dots_is_a_ring_round_a_dot_that_still_looks_free(page):
    start(page, game="dots", rows=2, cols=2)
    press(page, "Hint")
    hint = page.locator(".hint")
    expect(hint).to_be_attached()
    covers_its_dot = """mark => {
        const {x, y, width, height} = mark.getBBox();
        const filled = getComputedStyle(mark).fill !== "none";
        return filled || mark.isPointInStroke(new DOMPoint(x + width / 2, y + height / 2));
    }"""
    assert not hint.evaluate(covers_its_dot)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_mark_has_a_contrast_of_three_to_one_in_every_colour(new_page, theme):
    page = new_page(color_scheme=theme, reduced_motion="reduce")
    start(page, position="boxes:3x3:111000110111101010110001")
    press(page, "Coach")
    press(page, "Hint")
    found = {mark: contrast(page, mark) for mark in (".hint", ".chain path", ".loop path")}
    review_of_a_mistake(page)
    found |= {mark: contrast(page, mark) for mark in (".mistake", ".hint", ".pegs")}
    start(page, game="dots")
    click_sites(page, "a1")
    page.mouse.move(*site_on_screen(page, "c3"))
    for color in PLAYER_COLORS:
        page.wait_for_selector(".ghost")
        page.locator(".picture [data-color]").evaluate_all(
            "(marks, color) => marks.forEach((mark) => { mark.dataset.color = color })", color
        )
        found |= {(mark, color): contrast(page, mark) for mark in (".ghost", ".halo", ".stroke")}
    assert {mark: ratio for mark, ratio in found.items() if ratio < 3} == {}


def test_colours_that_are_too_close_get_symbols(page):
    start(page, position="flood:1x3:green,pink,grey")
    expect(page.locator(".symbols text")).to_have_count(3)


def test_a_review_names_who_erred_and_its_position_can_be_explored(page):
    review_of_a_mistake(page)
    expect(page.locator(".slips li").first).to_contain_text("Ann: a2")
    expect(page.locator(".message")).to_contain_text("Move 1, by Ann, was a2")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#spoken")).to_contain_text("a2: free, the mistake")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#spoken")).to_contain_text("b2: free")
    expect(page.locator(".place")).to_have_text("0 / 4")
    page.keyboard.press("PageDown")
    expect(page.locator(".place")).to_have_text("1 / 4")


def test_the_focus_goes_into_a_review_and_back_to_the_board(page):
    review_of_a_mistake(page)
    for way_out in ("Close the review", "Retry from here"):
        expect(page.get_by_role("region", name="Review")).to_be_focused()
        expect(page.locator(".place")).to_have_text("0 / 4")
        press(page, way_out)
        expect(page.get_by_role("application")).to_be_focused()
        if way_out == "Close the review":
            press(page, "Review")


def test_the_review_of_a_long_game_fits_the_narrowest_phone(new_page):
    page = new_page(viewport={"width": 320, "height": 568})
    start(page, game="dots", rows=10, cols=10, seats=[{"level": 1}] * 3)
    press(page, "Review")
    expect(page.locator(".place")).to_have_text("121 / 121")
    assert_fits(page)
    assert is_inside(page.get_by_role("button", name="Close the review"), page.locator(".review"))
    assert_accessible(page)


def test_a_level_and_a_name_outlast_a_change_in_the_number_of_players(page):
    page.goto("/")
    press(page, "New game of Dots")
    second = page.get_by_label("Player 2", exact=True)
    second.select_option("Computer 8")
    page.get_by_role("radio", name="3", exact=True).check()
    expect(second).to_have_value("3")
    page.get_by_label("Player 3 name").fill("Cy")
    page.get_by_role("radio", name="2", exact=True).check()
    expect(second).to_have_value("8")
    page.get_by_role("radio", name="3", exact=True).check()
    expect(page.get_by_label("Player 3 name")).to_have_value("Cy")
