"""The virtual printer must have the faults that the driver is tested against."""

import pytest

from hw.printed_line import PrintedLine, Style
from hw.virtual.printer import VirtualPrinter


class Bench:
    def __init__(self, **options):
        self.now = 0.0
        self.printer = VirtualPrinter(lambda: self.now, **options)
        self.port = self.printer.connect()

    def send(self, data, seconds=60):
        self.port.write(data)
        self.now += seconds
        self.printer.step(self.now)
        return [line.text for line in self.printer.paper]


def test_lines_take_time_and_keep_their_style():
    seen = []
    bench = Bench(on_line=seen.append)
    assert bench.send(b"a\n\x1b!\x08b\n\x1b!\x18c\n\x1b!\x38d\n\x1b!\0\n", seconds=0.1) == ["a"]
    bench.send(b"")
    styles = [Style.PLAIN, Style.BOLD, Style.TALL, Style.HUGE, Style.PLAIN]
    assert seen == bench.printer.paper == list(map(PrintedLine, styles, [*"abcd", ""]))
    assert bench.printer.step(bench.now) is None


def test_only_a_line_that_is_too_long_wraps():
    assert Bench().send(b"x" * 32 + b"\n" + b"y" * 33 + b"\n") == ["x" * 32, "y" * 32, "y"]
    assert Bench().send(b"\x1b!\x38" + b"z" * 17 + b"\n") == ["z" * 16, "z"]


def test_overflow_is_dropped():
    bench = Bench()
    assert len(bench.send((b"x" * 31 + b"\n") * 10)) == 8
    assert bench.printer.dropped == 64


@pytest.mark.parametrize(("model", "text"), [("csn-a2-2.68", ""), ("csn-a2-2.168", "x(#J")])
def test_the_arguments_of_unknown_commands_print(model, text):
    assert Bench(model=model).send(b"\x1b7\x0bx(\x12#J\n") == [text]


@pytest.mark.parametrize(("model", "lines"), [("csn-a2-2.68", ["b"]), ("csn-a2-2.168", ["a", "b"])])
def test_a_reset_drops_or_prints_the_unfinished_line(model, lines):
    assert Bench(model=model).send(b"a\x1b@b\n") == lines


def test_a_wrong_baud_rate_garbles():
    bench = Bench(baud=9600)
    bench.port = bench.printer.connect(19200)
    lines = bench.send(b"hello\n" * 20)
    assert lines
    assert "hello" not in "".join(lines)


def test_chinese_mode_comes_back_at_each_reset():
    bench = Bench()
    bench.printer.chinese_at_reset = True
    first, second = bench.send(b"\x1c.Zo\x89 x\n\x1b@Zo\x89 x\n")
    assert first == "Zoë x" != second


@pytest.mark.parametrize(("holds", "lines"), [(True, ["a", "b"]), (False, ["b"])])
def test_text_sent_with_no_paper_is_held_or_lost(holds, lines):
    bench = Bench()
    bench.printer.holds_text, bench.printer.out_of_paper = holds, True
    assert bench.send(b"a\n\x10\x04\x04") == []
    assert bench.port.read(9) == b"\x7e"
    bench.printer.out_of_paper = False
    assert bench.send(b"b\n") == lines


def test_a_printer_that_is_off_neither_prints_nor_answers():
    bench = Bench()
    bench.printer.off = True
    bench.send(b"a\n\x10\x04\x04")
    bench.printer.off = False
    assert bench.send(b"b\n") == ["b"]
    assert bench.port.read(9) == b"\0"  # This is the break.


def test_an_unplugged_port_stays_dead():
    bench = Bench()
    bench.printer.unplugged = True
    with pytest.raises(OSError, match="device"):
        bench.printer.connect()
    bench.printer.step(0)
    bench.printer.unplugged = False
    with pytest.raises(OSError, match="device"):
        bench.port.write(b"a")
