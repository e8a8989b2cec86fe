"""The campaign's page, as a phone shows it. year.py times a long one."""

import random
import re

import pytest

from rules import catalogue
from tests.browser.checker import each, is_too_wide, reads_left_to_right
from tests.firmware_py.test_export import END, ROLL, exported, played_at_random, table_of
from tests.firmware_py.test_html_export import carried_on
from tests.record.cards import lose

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


def jump(tab, place):
    tab.evaluate(f"location.hash = {place!r}")


def test_nothing_covers_the_menu_after_any_jump_or_at_any_depth(tab, visit, sit):
    visit(sit().press((ROLL * 6 + END) * 3))
    tab.evaluate(UNFOLD)
    covered = """[...document.querySelectorAll(".parts a")].filter(link => {
        const box = link.getBoundingClientRect(), x = box.left + box.width / 2;
        return [box.top + 2, box.bottom - 2].some(y => document.elementFromPoint(x, y) != link);
    }).length"""
    for place in "#evening-2", "#evening-1", "#sheets", "#slip-2":
        jump(tab, place)
        assert in_sight(tab, place) and not tab.evaluate(covered), place
    assert not tab.evaluate(f"""(() => {{
        for (let y = 0; y < document.body.scrollHeight; y += 20) if (scrollTo(0, y), {covered}) return y + 1;
    }})()""")


def test_folding_the_slips_from_far_down_leaves_the_reader_at_their_evening(tab, visit, sit):
    visit(sit().press((ROLL * 12 + END) * 5))
    tab.click("#evening-4 summary")
    jump(tab, "#" + each(tab, "#evening-4 article", "id")[-3])
    assert not in_sight(tab, "#evening-4 summary"), "a tap from here would lose the place"
    assert in_sight(tab, "#evening-4 .back") and in_sight(tab, ":target")
    tab.click("#evening-4 .back")
    assert in_sight(tab, "#evening-4 summary")
    tab.click("#evening-4 summary")
    assert not any(each(tab, "article", "checkVisibility()"))
    assert in_sight(tab, "#evening-4 h3") and in_sight(tab, "#evening-4 summary")


def words(tab, selector):
    return [" ".join(text.split()) for text in each(tab, selector, "innerText")]


@pytest.mark.parametrize(("sides", "lowest", "throws"), [(10, 6, 60), (20, 6, 150)])
def test_rigged_dice_draw_a_plain_warning(tab, visit, sit, sides, lowest, throws):
    faces = random.Random(sides).choices(range(lowest, sides + 1), k=throws)
    table = f'game = "dice"\nrolls = {{ go = "30d{sides}" }}'
    visit(sit(*faces, table=table).press("1 1 ROLL " * (throws // 30)))
    [warning] = words(tab, ".warning")
    assert warning.startswith(f"Given d{sides} may be unfair. They fell too high")
    assert f"{throws} thrown" in words(tab, "figure")[0] and "look fair" not in words(tab, "body")[0]


def test_real_dice_and_the_boxs_each_have_a_verdict_and_say_how_many_are_enough(tab, visit, sit):
    seat = sit(table='game = "dice"\nrolls = { one = "1d6", five = "5d6" }').press("2 1 ROLL # 0 3 1 ROLL *")
    for throw in range(8):
        seat.press(f"1 2 ROLL {' '.join(str((5 * throw + die) % 6 + 1) for die in range(5))} ROLL")
    visit(seat)
    assert words(tab, ".verdicts p") == [
        "The box's d6: too few to tell. 1 thrown, and 30 would be enough.",
        "Real d6 look fair. 40 thrown, and 30 are enough to test.",
    ]
    assert words(tab, "body")[0].count("look fair") == 1


def test_a_total_against_a_target_can_be_the_highest(tab, visit, sit):
    rolls = 'rolls = { hit = { dice = "1d20+7", over = 15 }, jab = "1d4" }'
    visit(sit(20, 4, table=f'game = "dice"\n{table_of("Kitt")}{rolls}').press("1 1 ROLL 1 2 ROLL"))
    assert words(tab, ".evening .row") == ["Highest total Kitt 27 #0003"]


def test_an_earlier_release_left_that_total_out_so_its_evening_has_no_highest(tab, visit, sit):
    visit(carried_on(sit, "format-4-dice.jsonl"))
    assert words(tab, ".evening th[scope=row]") == ["Kitt"] and "Highest" not in words(tab, "body")[0]


def test_the_costliest_push_is_what_was_pushed_for_in_each_evening_and_in_all(tab, visit, sit):
    seat = sit(1, 4, 6, 1).press("# 7 1 1 5 0 2 5 1 2 ROLL GIVE")  # It pays 12 down, and Gives.
    seat.press(f"1 7 0 PUSH 2 5 0 3 1 ROLL PUSH GIVE PUSH ROLL {END} 3 1 0 0 5 ROLL PUSH")
    assert seat.facts("split")
    visit(seat)
    pushes = [row.rpartition(" #")[0] for row in words(tab, ".bests .row, .evening .row")]
    assert pushes == [
        f"Costliest Push {each}" for each in ("Seat 1 & Seat 2 9", "Seat 3 3", "Seat 1 & Seat 2 9")
    ]
    assert "17" in words(tab, "#evening-1 td"), "the down-payment and the share were paid"


def test_a_secret_hunger_has_no_line_on_the_page_or_the_paper(tab, visit, sit):
    npc = '[[npc]]\nname = "Lurk"\nmarks = { hunger = 4 }'
    seat = sit(table=f'game = "vampire"\n{npc}').press("# 7 5 1 3 ROLL # 7 1 3 8 ROLL # 7 3 3 ROLL")
    assert seat.facts("sheet") and "Health" in seat.slip and "Hunger" not in seat.paper
    visit(seat)
    tab.evaluate(UNFOLD)
    assert re.match("Lurk seat 3 .*Health", words(tab, "section.sheet")[0])
    assert "Hunger" not in words(tab, "body")[0]


def test_an_evening_of_sealed_bids_alone_is_its_own(tab, visit, sit):
    seat = sit(table=f'game = "dice"\nrolls = {{ go = "1d6" }}\n{table_of("Kitt", "Bo")}')
    visit(seat.press(f"1 1 ROLL {END} # 1 ROLL 5 ROLL 6 ROLL {END}"))
    tab.evaluate(UNFOLD)
    assert words(tab, ".evening h3") == ["Evening 2", "Evening 1"]
    assert ["SEALED BIDS" in slips for slips in words(tab, "details")] == [True, False]


def test_outside_the_papers_own_slips_no_word_is_a_programmers(tab, visit, sit):
    seat = sit().press(ROLL * 3 + END)
    lost = seat.entries[2]
    seat.close()
    lose(seat.data, lost)
    visit(seat.restart())
    assert words(tab, ".warning") and "closing slip" in words(tab, "body")[0]
    assert not re.search("entry|entries|json|utf", words(tab, "body")[0], re.IGNORECASE)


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
