"""Words on 32 columns of paper, at the point where they stop fitting."""

import pytest

from firmware_py.paper.slip import header, lay_out, written
from hw.printed_line import Style
from rules.words import Banner, Dice, Figures, Row, Text, grid


def printed(*lines):
    return [line.text for line in lay_out(lines)]


@pytest.mark.parametrize(("letters", "tail"), [(0, ""), (19, " " + "c" * 19), (20, "")])
def test_a_headers_corner_needs_a_space_before_it(letters, tail):
    assert header(7, "Check", "c" * letters) == (Style.BOLD, f"#0007  CHECK{tail}")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (Text(""), []),
        (Text("a" * 32), ["a" * 32]),
        (Text("a" * 33), ["a" * 32, "a"]),
        (Text(f"{'a' * 27}  b c"), [f"{'a' * 27}  b c"]),
        (Text(f"{'a' * 28}  b c"), ["a" * 28, "b c"]),
        (Text(f"{'a' * 15}   {'b' * 15}"), ["a" * 15, " " + "b" * 15]),
        (Text("æ" * 17), ["æ" * 16, "æ"]),
        (Row("Name"), ["Name"]),
        (Row("", "12"), ["12".rjust(32)]),
        (Row("a" * 29, "12"), [f"{'a' * 29} 12"]),
        (Row("a" * 30, "12"), ["a" * 30, "12".rjust(32)]),
        (Row("a" * 33, "12"), ["a" * 32, "a" + "12".rjust(31)]),
        (Row("æ", "12"), ["æ" + "12".rjust(30)]),
        (Banner("Kitt", "wins"), ["Kitt  wins"]),
        (Figures((("A", 1), ("B", 2))), ["A 1   B 2"]),
        (Dice((1, 2), label="Hunger"), ["Hunger:  1  2"]),
        (Dice((10, *[1] * 10)), ["10" + "  1" * 10]),
        (Dice((10, 10, *[1] * 9)), ["10 10" + " 1" * 9]),
        (Dice((1,) * 10, total="12"), ["1  " * 10 + "12"]),
        (Dice((1,) * 10, total="123"), ["1 " * 10 + "123".rjust(12)]),
    ],
)
def test_a_line_breaks_only_where_it_must(line, expected):
    assert printed(line) == expected


def test_only_a_banner_is_tall():
    assert [line.style for line in lay_out([Banner("A"), Text("b")])] == [Style.TALL, Style.PLAIN]


def test_a_dropped_die_is_never_marked_as_counting():
    dice = Dice((1, 2, 3, 4), marked={0, 1}, dropped={0}, added={1}, replaced={2})
    assert written(dice) == ["(1)", "+[2]", "3>", "4"]
    assert written(Dice((1, 3, 5), fudge=True)) == ["[-]", "[ ]", "[+]"]


@pytest.mark.parametrize(("letters", "heading"), [(22, "Willpower"), (23, "Willpo"), (26, "Wi")])
def test_a_tables_headings_are_cut_no_more_than_its_names_need(letters, heading):
    top, row = printed(*grid("Who", ["n" * letters], {"Willpower": ["3"]}))
    assert (top, row) == ("Who" + heading.rjust(29), "n" * letters + "3".rjust(32 - letters))


@pytest.mark.parametrize(("letters", "start"), [(23, "Al       x"), (24, "Al:  A x")])
def test_a_table_that_leaves_under_eight_columns_for_names_is_written_in_words(letters, start):
    assert printed(*grid("Who", ["Al"], {"A": ["x" * letters]}))[1].startswith(start)
