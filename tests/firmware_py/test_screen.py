"""Views as pixels: the type, the tabs, dice, and views that take several screens."""

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from firmware_py.app.box import TURN_SECONDS
from firmware_py.pages.result import ResultPage
from firmware_py.paper import slip
from firmware_py.screen.font import BOLD, LARGE, MEDIUM, PLAIN, SMALL, STRIDE, text
from firmware_py.screen.frame import hints_shown, render, screen_count
from firmware_py.screen.view import Option, Options, Style, Title, View
from hw.oled import BLANK, HEIGHT, WIDTH
from hw.oled_windows import BOX_OVERHEAD, boxes
from rules.words import Banner, Dice, Figures, Row, Text
from tests.seat import has_ellipsis

FONTS = (SMALL, PLAIN, BOLD, MEDIUM, LARGE)
ALERT = "No printer: 999. Stuck key"
EVERY_TAB = {"ROLL": "Roll", "GIVE": "Give", "PUSH": "Push"}


def lit(frame, rows):
    """The columns that have a pixel lit in any of these rows."""
    return {x for x in range(WIDTH) for y in rows if frame.bands[y // 8 * WIDTH + x] >> y % 8 & 1}


def holds(frame, bitmap):
    """Whether every pixel of the bitmap is lit, somewhere on the screen, with none lit between them."""
    screen = int.from_bytes(b"".join(frame.bands[x::WIDTH] for x in range(WIDTH)), "little")
    mask = sum(0xFF << x * STRIDE for x in range(bitmap.width))
    places = (x * STRIDE + y for x in range(WIDTH - bitmap.width + 1) for y in range(HEIGHT - 7))
    return any(screen >> place & mask == bitmap.bits & mask for place in places)


@pytest.mark.parametrize("font", FONTS)
def test_letters_that_were_once_mistaken_differ_in_more_than_a_pixel_or_two(font):
    assert text(font, "m").width > text(font, "n").width
    for one, other in ("mn", "wH", "mH", "nH", "uv", "UV", "*+", "*x"):
        assert (text(font, one).bits ^ text(font, other).bits).bit_count() > 3, (one, other)


@pytest.mark.parametrize("font", FONTS)
def test_accents_greek_and_cyrillic_have_glyphs_of_their_own(font):
    for letter, plain in zip("ëéÅÉÖñłęŠβΩЩж", "eeAEOnleSbOSz", strict=True):
        assert text(font, letter) not in (text(font, plain), text(font, "?")), letter


@pytest.mark.parametrize(("button", "column"), [("ROLL", 5), ("GIVE", WIDTH // 2), ("PUSH", WIDTH - 6)])
def test_a_tab_stands_above_its_button_and_nowhere_else(button, column):
    edge = lit(render(View((), {button: "Yes"})), [HEIGHT - 1])
    assert column in edge and len(edge) < WIDTH // 3


def test_a_key_with_no_words_is_not_drawn():
    assert render(View((), {"ROLL": "", "*": ""})).bands == BLANK


def test_a_long_name_in_a_tab_gives_way_to_the_other_tabs():
    frame = render(View((), EVERY_TAB | {"ROLL": "W" * 40 + " again"}))
    assert has_ellipsis(frame) and {5, WIDTH // 2, WIDTH - 6} <= lit(frame, [HEIGHT - 1])


@pytest.mark.parametrize(
    "part",
    [Banner, Row, Title, lambda name: Dice((1,), label=name), lambda name: Options((Option("1", name),))],
)
def test_only_a_long_name_is_shortened(part):
    assert has_ellipsis(render(View((part("Wm" * 20),), {})))
    assert not has_ellipsis(render(View((part("Foreman"),), {})))


def test_each_kind_of_die_looks_different_on_screen_and_paper():
    first = frozenset({0})
    kinds = [{}, {"marked": first}, {"dropped": first}, {"added": first}, {"fudge": True}]
    dice = [Dice((5, 2), **kind) for kind in kinds]
    assert len({render(View((each,), {})) for each in (*dice, Dice((5, 2), special=first))}) == 6
    printed = [line.text for line in slip.lay_out([*dice, Dice((5, 2), replaced=first)])]
    assert printed == ["5  2", "[5]  2", "(5)  2", "+5  2", "[+]  [-]", "5>  2"]


def test_a_row_of_dice_has_its_total_at_the_edge_of_the_paper():
    [line] = slip.lay_out([Dice((1, 7), frozenset({1}), "Zoë", "13")])
    assert line.text == "Zoë:  1  [7]" + "13".rjust(20)


def test_ten_options_and_an_alert_fit_one_screen():
    options = Options(tuple(Option(key, "Orthogonal") for key in "1234567890"))
    view = View((Title("The Rustbelt"), options), EVERY_TAB, Style.STEADY)
    frame = render(view, ALERT)
    assert screen_count(view) == 1 and not frame.clipped and not has_ellipsis(frame)
    assert holds(frame, text(SMALL, "No printer"))


@pytest.mark.parametrize("alert", ["", ALERT])
def test_every_line_of_a_long_result_comes_into_view_and_then_the_first_again(alert):
    words = [f"Injury {points}" for points in range(11, 31)]
    page = ResultPage((Banner("Kitt"), *map(Row, words)), lambda key: False, lambda: None)
    frames = []
    for _ in range(screen_count(page.view())):
        frames.append(page.frame(alert))
        page.screen += 1
    assert page.frame(alert) == frames[0] and not any(frame.clipped for frame in frames)
    assert all(any(holds(frame, text(PLAIN, each)) for frame in frames) for each in words)


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("tabs", [{"ROLL": "Roll"}, EVERY_TAB])
def test_a_long_view_borrows_no_button_and_is_not_clipped(style, tabs):
    view = View((Text("word " * 80),), tabs, style)
    assert screen_count(view) > 1 and dict(hints_shown(view)) == tabs and not render(view).clipped


def test_a_long_result_turns_by_itself_and_a_short_one_stays(sit):
    box = sit(table='game = "dice"\nrolls = { mixed = "2d%+4dF-3d6+4d2+2d8" }').press("1 1 ROLL")
    entries, frames = box.entries, []
    for _ in range(count := screen_count(box.page.view())):
        frames.append(box.frame)
        box.rig.advance(TURN_SECONDS / 2)
        assert box.frame == frames[-1]
        box.rig.advance(TURN_SECONDS / 2)
    assert len(set(frames)) == count > 1 and box.frame == frames[0] and box.entries == entries
    short = box.press("# 0 9 2 1 6 ROLL").frame
    box.rig.advance(TURN_SECONDS)
    assert isinstance(box.page, ResultPage) and box.frame == short


@pytest.mark.parametrize("rows", range(1, 10))
def test_a_result_has_at_most_four_lines_to_a_screen_and_no_number_in_the_smallest_type(rows):
    numbers = [str(number) for number in range(4321, 4321 + rows)]
    lines = (Banner("BOTH WIN"), *(Row("Foreman owes", number) for number in numbers))
    page, seen = ResultPage(lines, lambda key: False, lambda: None), []
    for screen in range(screen_count(page.view())):
        page.screen = screen
        frame = page.frame("")
        shown = [each for each in numbers if holds(frame, text(PLAIN, each))]
        assert len(shown) <= 3 and not any(holds(frame, text(SMALL, each)) for each in numbers)
        seen += shown
    assert seen == numbers


NAMES = st.text("WMil Щé張", min_size=1, max_size=40)
NUMBERS = st.integers(-9999, 9999).map(str)
PARTS = st.one_of(
    st.builds(Text, st.text("Wmi ,", max_size=200), st.booleans()),
    st.builds(Row, NAMES, st.text("Wm1 ", max_size=40), st.booleans(), st.booleans()),
    st.builds(Banner, NAMES, st.sampled_from(["", "WINS", "UNDER INFLUENCE 999"])),
    st.builds(Figures, st.lists(st.tuples(st.just("Performance"), NUMBERS), max_size=5).map(tuple)),
    st.builds(
        Dice,
        st.lists(st.integers(1, 100), max_size=120).map(tuple),
        label=NAMES | st.just(""),
        total=NUMBERS | st.just(""),
        added=st.frozensets(st.integers(0, 9)),
        special=st.frozensets(st.integers(0, 9)),
    ),
)


@hypothesis_settings(max_examples=150)
@given(
    parts=st.lists(PARTS, max_size=6).map(tuple),
    alert=st.sampled_from(["", ALERT]),
    style=st.sampled_from([Style.CENTRED, Style.LARGE]),
)
def test_nothing_that_a_game_can_say_is_clipped(parts, alert, style):
    view = View(parts, EVERY_TAB, style)
    for screen in range(screen_count(view)):
        assert not render(view._replace(screen=screen), alert).clipped


def test_most_digits_of_a_check_send_under_a_third_of_a_frame(sit):
    """The benchmark's target rests on this, and a stray change of layout would break it unseen."""
    box = sit(*[1] * 9).press("1 6 1 2 0 ROLL PUSH")
    sent = []
    for key in "17215":
        old, new = box.frame, box.press(key).frame
        sent.append(sum(BOX_OVERHEAD + len(window.pixels(new)) for window in boxes(old, new)))
    assert sorted(sent)[2] < 0.3 * len(BLANK), sent


def test_the_roll_of_a_check_sends_under_four_fifths_of_a_frame(sit):
    box = sit(3, 6, 2).press("1 7 2 2 0")
    old, new = box.frame, box.press("ROLL").frame
    assert sum(BOX_OVERHEAD + len(window.pixels(new)) for window in boxes(old, new)) < 0.8 * len(BLANK)


@pytest.mark.parametrize("rows", range(1, 12))
@pytest.mark.parametrize(
    "tabs", [{}, {"GIVE": "Price", "PUSH": "Damage"}, {"ROLL": "Again", "GIVE": "Price", "PUSH": "Damage"}]
)
def test_a_result_names_the_menu_key_however_full_it_is(rows, tabs):
    parts = (Row("Kitt", "owes 2"),) * rows
    named, otherwise = (render(View(parts, {"#": label, **tabs}, Style.LARGE)) for label in ("fix", "fit"))
    assert named.bands != otherwise.bands and not named.clipped
