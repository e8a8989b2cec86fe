"""The campaign's page, as a phone shows it. year.py times a long one."""

import pytest

from rules import catalogue
from tests.browser.checker import each, is_too_wide, reads_left_to_right
from tests.firmware_py.test_export import END, ROLL, exported, played_at_random, table_of

PUSHED = " 1 1 0 2 0 ROLL PUSH"
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"


@pytest.fixture
def visit(tab, tmp_path):
    def open_page_of(seat):
        (path := tmp_path / "campaign.html").write_text(exported(seat.data, "html"), encoding="utf-8")
        tab.goto(path.as_uri())

    return open_page_of


def in_sight(tab, selector):
    """Whether its top edge is on the screen, with nothing over it."""
    return tab.evaluate(f"""new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(() => {{
        const element = document.querySelector({selector!r}), box = element.getBoundingClientRect();
        resolve(element.contains(document.elementFromPoint(box.left + 4, box.top + 4)));
    }})))""")


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_the_longest_names_fit_a_phone(tab, visit, sit, game):
    visit(played_at_random(sit, game, 4))
    tab.evaluate(UNFOLD)
    assert not is_too_wide(tab)


def test_markup_stays_text(tab, visit, sit):
    name = "<script>alert(1)</script><img src=x>"
    visit(sit(1, table=f'campaign = "{name}"\n{table_of(name)}').press(PUSHED + END))
    assert not each(tab, "script, img")
    for place in "h1", ".sheet h4", "th[scope=row]":
        assert name in each(tab, place)[0]


def test_every_part_and_the_top_are_one_tap_from_anywhere(tab, visit, sit):
    visit(sit().press((ROLL * 4 + END) * 9))
    assert not any(each(tab, "article", "checkVisibility()")), "the slips are folded away"
    assert not is_too_wide(tab)
    tab.evaluate(UNFOLD)
    for place in "#evening-2", "#dice", "#sheets", "#record", "#evenings", "#evening-7", "#":
        assert in_sight(tab, ".parts")
        tab.click(f'a[href="{place}"]')
        assert in_sight(tab, "h1" if place == "#" else place)


def test_a_highlight_and_a_struck_line_lead_to_their_slips(tab, visit, sit):
    seat = sit().press(ROLL * 6 + PUSHED + PUSHED + " # 9 3 PUSH" + ROLL * 6)
    visit(seat)
    for link in ".evening .row a", ".repair a":
        tab.click(link)
        assert in_sight(tab, each(tab, link, "hash")[0])
    assert "VOID" in each(tab, ":target")[0]


def test_a_right_to_left_name_leaves_its_sum_alone(tab, visit, sit):
    visit(sit(3, 6, 2, table=table_of("שרה כהן")).press("1 7 2 1 5 ROLL PUSH"))
    tab.evaluate(UNFOLD)
    assert reads_left_to_right(tab, "details", "6 + 7 = 13")


@pytest.mark.parametrize("tab", ["chromium"], indirect=True)
def test_both_pages_follow_the_readers_dark_mode(tab, checker, visit, sit):
    def is_dark(scheme):
        tab.emulate_media(color_scheme=scheme)
        ink, desk = (
            tab.evaluate(f"parseInt(getComputedStyle(document.body).{part}.slice(4))")
            for part in ("color", "backgroundColor")
        )
        return desk < ink

    assert is_dark("dark") and not is_dark("light")
    visit(sit().press(ROLL))
    assert is_dark("dark") and not is_dark("light")
