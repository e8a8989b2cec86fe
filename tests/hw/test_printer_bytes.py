"""The bytes and the times that the printer's driver works out."""

import pytest

from hw.printed_line import PrintedLine, Style
from hw.printer import BUFFER_BYTES, Chunk, Printer
from hw.printer_profiles import PROFILES, Paper
from hw.printer_text import encoded_rows
from hw.virtual.printer import VirtualPrinter


def ready(profile="safe", **options):
    printer = Printer(VirtualPrinter(lambda: 0.0).connect, baud=19200, profile=PROFILES[profile], **options)
    printer.step(0)
    return printer


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("", [b""]),
        ("abcdef  ", [b"abcdef"]),
        ("abcdefg", [b"abcdef", b"g"]),
        ("a    b", [b"a    b"]),
        ("a     b", [b"a    b"]),
        ("abc   def", [b"abc de", b"f"]),
    ],
)
def test_a_row_gives_up_only_the_padding_that_it_must(text, rows):
    assert encoded_rows(text, 6, accents=False) == rows


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("e\u0301a\u00e9", b"\x1c.\x1bt\x10\xe9a\xe9"),
        ("\u00e9\u0142\u00e9", b"\x1c.\x1bt\x10\xe9\x1bt\x12\x88\x1bt\x10\xe9"),
        ("\u00ff", b"\x1c.\x1bt\0\x98"),
    ],
)
def test_a_code_page_is_chosen_only_when_it_changes_and_no_letter_is_the_waking_byte(text, row):
    assert encoded_rows(text, 32, accents=True) == [row]


@pytest.mark.parametrize(
    ("profile", "reply", "paper"),
    [
        ("epson", 0x1E, Paper.PRESENT),
        ("epson", 0x72, Paper.OUT),
        ("epson", 0x32, None),
        ("csn-a2-old", 0x69, Paper.PRESENT),
        ("csn-a2-old", 0x04, Paper.OUT),
        *(("csn-a2-old", bit, None) for bit in (0x02, 0x10, 0x80)),
    ],
)
def test_a_roll_that_is_running_low_is_still_paper_and_an_impossible_reply_is_junk(profile, reply, paper):
    assert PROFILES[profile].sensors[0].replies.get(reply) == paper


@pytest.mark.parametrize(
    ("style", "rows", "lines"),
    [(Style.PLAIN, 1, 1), (Style.BOLD, 1, 1), (Style.TALL, 1, 2), (Style.HUGE, 2, 2)],
)
def test_tall_rows_take_twice_as_long_and_huge_ones_hold_half_as_much(style, rows, lines):
    printer = ready(line_seconds=1)
    printer.send(Chunk(b"\n", 0), 0)
    chunks = printer.chunks([PrintedLine(style, "x" * 17)], starts_slip=False, feed=False)
    assert [chunk.seconds for chunk in chunks] == pytest.approx([lines] * rows, rel=0.02)


@pytest.mark.parametrize(("profile", "kept_for_queries"), [("safe", 0), ("epson", 9), ("auto", 18)])
def test_the_buffer_is_filled_to_the_byte_but_for_room_for_queries(profile, kept_for_queries):
    printer = ready(profile)
    printer.send(Chunk(b"x" * 100, 5), 0)
    room = BUFFER_BYTES - kept_for_queries - 100
    assert printer.room_at(Chunk(b"x" * room, 0)) == 0
    assert printer.room_at(Chunk(b"x" * (room + 1), 0)) == printer.drained_at > 5


def test_a_printer_with_leftovers_is_given_time_for_a_full_buffer_only_once():
    printer = ready(line_seconds=1)
    printer.allow_for_leftovers()
    printer.start_afresh(10)
    assert (printer.step(10), printer.step(26)) == (26, None)
    printer.start_afresh(30)
    assert printer.step(30) == 30.5
