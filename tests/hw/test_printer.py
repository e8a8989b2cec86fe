import os
import random
import re
import termios

import pytest

from hw.printed_line import PrintedLine, Style
from hw.printer import Chunk, PortFault, Printer, serial_port
from hw.printer_profiles import PROFILES, Paper
from hw.virtual.printer import MODELS, VirtualPrinter

PAIRS = [(profile, model) for model in MODELS for profile in ("safe", model)]


class Bench:
    def __init__(self, profile="safe", model="csn-a2-2.168", baud=19200, line_seconds=None, **options):
        self.now = 0.0
        self.virtual = VirtualPrinter(
            lambda: self.now, model=model, baud=baud, line_seconds=line_seconds or 0.7, **options
        )
        self.printer = Printer(
            self.virtual.connect, baud=baud, profile=PROFILES[profile], line_seconds=line_seconds
        )

    def ready(self):
        while (due := self.printer.step(self.now)) is not None:
            self.now = due

    def print(self, *texts, style=Style.PLAIN):
        """Returns the text that came out, less blank lines."""
        self.ready()
        before = len(self.virtual.paper)
        lines = [PrintedLine(style, text) for text in texts]
        for chunk in self.printer.chunks(lines, starts_slip=True, feed=True):
            self.now = max(self.now, self.printer.room_at(chunk))
            self.printer.send(chunk, self.now)
        self.now = self.printer.drained_at
        self.virtual.step(self.now)
        return [line.text for line in self.virtual.paper[before:] if line.text]

    def paper(self):
        self.ready()
        self.printer.ask(self.now, patience=3)
        while (paper := self.printer.answer(self.now)) is None:
            self.now = self.printer.listen_at(self.now)
        return paper


@pytest.mark.parametrize(("profile", "model"), PAIRS)
@pytest.mark.parametrize("style", Style)
def test_each_style_prints_with_nothing_stray(profile, model, style):
    bench = Bench(profile, model)
    bench.print("Price 2", style=style)
    assert [line for line in bench.virtual.paper if line.text] == [(style, "Price 2")]
    assert len(bench.virtual.cuts) == (profile == "epson")


def test_the_safe_profile_sends_only_the_safe_subset():
    bench = Bench()
    for style in Style:
        bench.print("Zoë \x1b7 Ж\xff", style=style)
    assert bench.paper() is Paper.UNKNOWN
    assert re.fullmatch(rb"(\x1b@|\x1b![\0\x08\x18\x38]|[\n -~])+", bench.virtual.received)


@pytest.mark.parametrize(("profile", "model"), PAIRS)
def test_any_text_stays_text(profile, model):
    chance = random.Random(1)
    bench = Bench(profile, model)
    ranges = [range(0x180), range(0x2000, 0x2500), range(0x110000)]
    for _ in range(100):
        text = "".join(chr(chance.choice(chance.choice(ranges))) for _ in range(32))
        for chunk in bench.printer.chunks([PrintedLine(Style.PLAIN, text)], starts_slip=False, feed=False):
            row = chunk.data.removeprefix(b"\n\x1b@" + bench.printer.profile.heat)
            row = re.sub(rb"^\x1c\.|\x1bt[\0\x10\x12]", b"", row)
            assert re.fullmatch(rb"[ -~\x80-\xfe]{0,32}\n", row)


def test_control_codes_print_as_spaces():
    assert Bench("epson", "epson").print("a\x1dV\0b\nc\x10\x04\x04d\x7fe") == ["a V b c   d e"]


def test_a_longer_spelling_uses_up_padding_and_then_wraps():
    assert Bench().print("Жора" + " " * 21 + "scene 3") == ["Zhora" + " " * 20 + "scene 3"]
    assert Bench().print("Ж" * 16, style=Style.HUGE) == ["Zh" * 8] * 2


@pytest.mark.parametrize(("profile", "model"), PAIRS)
def test_accents_are_readable_on_a_printer_that_resets_to_chinese(profile, model):
    bench = Bench(profile, model)
    bench.virtual.chinese_at_reset = True
    expected = "Zoe Lukasz Zoe" if profile in ("safe", "csn-a2-old") else "Zoë Łukasz Zoë"
    for _ in range(3):
        assert bench.print("Zoë Łukasz Zoe\u0308") == [expected]


@pytest.mark.parametrize(("profile", "model"), PAIRS)
@pytest.mark.parametrize("noise", [b"login: ", b"\xf8\x80\x1b", b"\x1b!\x38x", b"\x1b!"])
def test_the_first_slip_starts_on_a_clean_line(profile, model, noise):
    bench = Bench(profile, model)
    bench.virtual.boot_noise(noise)
    bench.print("#0001")
    assert (Style.PLAIN, "#0001") in bench.virtual.paper


@pytest.mark.parametrize("baud", [1200, 9600, 19200, 115200])
@pytest.mark.parametrize("line_seconds", [None, 0.07])
@pytest.mark.parametrize("style", [Style.PLAIN, Style.TALL])
def test_pacing_never_overflows_the_buffer(baud, line_seconds, style):
    chance = random.Random(2)
    bench = Bench("epson", "epson", baud, line_seconds)
    texts = [chance.choice("xë") * chance.randint(1, 32) for _ in range(200)]
    assert bench.print(*texts, style=style) == texts
    assert bench.virtual.dropped == 0


def test_the_wire_is_counted_at_the_baud_rate():
    bench = Bench(baud=9600)
    bench.ready()
    bench.printer.send(Chunk(b"x" * 96, 0), bench.now)
    assert bench.printer.drained_at == pytest.approx(bench.now + 0.11)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("switch", "value", "paper"),
    [
        ("out_of_paper", False, Paper.PRESENT),
        ("out_of_paper", True, Paper.OUT),
        ("answer_delay", 2.0, Paper.UNKNOWN),
        ("junk", b"\xff", Paper.UNKNOWN),
        ("junk", b"\x7e\x04", Paper.UNKNOWN),
        ("silent", True, Paper.SILENT),
        ("off", True, Paper.SILENT),
    ],
)
def test_the_paper_state(model, switch, value, paper):
    bench = Bench(model, model)
    setattr(bench.virtual, switch, value)
    assert bench.paper() is paper
    assert bench.now < 4


def test_one_reply_that_looks_like_no_paper_is_not_believed():
    bench = Bench("epson", "epson")
    bench.ready()
    bench.virtual.junk = b"\x72"
    bench.printer.ask(bench.now, patience=3)
    bench.now += 0.1
    bench.virtual.junk = b""
    assert bench.printer.answer(bench.now) is None
    bench.now += 0.1
    assert bench.printer.answer(bench.now) is Paper.PRESENT


def test_a_missing_port_is_a_fault(tmp_path):
    printer = Printer(serial_port(tmp_path / "tty", 19200), baud=19200, profile=PROFILES["safe"])
    with pytest.raises(PortFault, match="tty"):
        printer.step(0)


def test_the_baud_rate_reaches_a_real_port():
    far, near = os.openpty()
    with serial_port(os.ttyname(near), 9600)() as port:
        assert termios.tcgetattr(near)[5] == termios.B9600
        assert port.read(1) == b""
    os.close(far)
    os.close(near)


def test_a_real_port_that_vanishes_is_a_fault():
    far, near = os.openpty()
    printer = Printer(serial_port(os.ttyname(near), 19200), baud=19200, profile=PROFILES["safe"])
    printer.step(0)
    os.close(far)
    os.close(near)
    with pytest.raises(PortFault):
        printer.step(1)


@pytest.mark.parametrize("stump", [b"\x1b", b"\x1b!", b"\x1b7", b"\x1b7\x0b"])
def test_a_command_cut_short_by_an_overrun_does_not_spoil_the_next_slip(stump):
    bench = Bench("csn-a2-2.68", "csn-a2-2.68")
    bench.print("#0001")
    assert bench.paper() is Paper.PRESENT
    bench.virtual.silent = True
    assert bench.paper() is Paper.SILENT
    bench.virtual.boot_noise(stump)
    assert bench.print("COPY") == ["COPY"]
