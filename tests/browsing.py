"""What browser tests share."""

from axe_playwright_python.sync_playwright import Axe

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def assert_accessible(page):
    """axe-core finds nothing serious, in either theme."""
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        violations = Axe().run(page).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(theme, each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == []


def assert_fits(page):
    """The page is whole without scrolling."""
    root = "document.documentElement"
    assert page.evaluate(f"[{root}.scrollWidth <= innerWidth, {root}.scrollHeight <= innerHeight]") == [
        True,
        True,
    ]
