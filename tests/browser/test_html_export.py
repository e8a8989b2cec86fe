"""The HTML export, as a phone shows it."""

import pytest

from rules import catalogue
from tests.browser.checker import is_too_wide
from tests.firmware_py.test_export import END, exported, played_at_random, table_of


@pytest.fixture
def visit(tab, tmp_path):
    def open_page_of(seat):
        (path := tmp_path / "campaign.html").write_text(exported(seat.data, "html"), encoding="utf-8")
        tab.goto(path.as_uri())

    return open_page_of


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_the_longest_names_fit_a_phone(tab, visit, sit, game):
    visit(played_at_random(sit, game, 5))
    assert not is_too_wide(tab)


def test_markup_stays_text(tab, visit, sit):
    name = "<script>alert(1)</script><img src=x>"
    visit(sit(1, table=f'campaign = "{name}"\n{table_of(name)}').press("1 1 0 0 5 ROLL PUSH" + END))
    assert tab.locator("script, img").count() == 0
    for place in "h1", ".sheet h4", "th":
        assert name in tab.inner_text(place)


def test_its_links_reach_an_evening_and_the_dice(tab, visit, sit):
    visit(sit().press((" 1 7 2 0 0 ROLL" * 4 + END) * 3))
    for link, heading in ("2", "#evening-2"), ("Dice", "#dice"):
        tab.get_by_role("link", name=link, exact=True).click()
        assert 0 <= round(tab.locator(heading).bounding_box()["y"]) < tab.viewport_size["height"]
