import asyncio
import sys
from contextlib import closing
from itertools import combinations
from math import inf

import pytest

from firmware_py.app.backlight import BLANK_SECONDS, DIM_SECONDS
from firmware_py.cli import main
from firmware_py.config.settings import PrinterSettings, Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer, GivenDiceError
from firmware_py.sim.script import parse_keys
from firmware_py.sim.terminal import Simulator, open_rig
from hw.keys import Key

BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # as Unicode numbers them
HALVES = {"▀": (0,), "▄": (1,), "█": (0, 1), " ": ()}


class User:
    """At a terminal whose clock moves only when told to."""

    def __init__(self, rig):
        self.rig, self.now = rig, 0.0
        self.app = Simulator(rig, clock=lambda: self.now)

    async def wait(self, seconds):
        self.now += seconds
        self.app.follow()
        await self.pilot.pause()

    async def type(self, script, then=3.0):
        await self.pilot.press(*script.split())
        await self.wait(then)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    def style_of(self, words):
        return next(part.style for strip in self.strips for part in strip if words in part.text)

    def glass(self):
        x, y, width, height = self.app.query_one("Glass").region
        return [strip.crop(x, x + width) for strip in self.strips[y : y + height]]

    def lit(self):
        cells = [(x, y, cell) for y, row in enumerate(self.glass()) for x, cell in enumerate(row.text)]
        if len(self.glass()) == 32:
            return {(x, 2 * y + down) for x, y, cell in cells for down in HALVES[cell]}
        return {
            (2 * x + across, 4 * y + down)
            for x, y, cell in cells
            for bit, (across, down) in enumerate(BRAILLE_DOTS)
            if cell != " " and ord(cell) - 0x2800 >> bit & 1
        }

    def truly_lit(self):
        image = self.rig.glass.image()
        return {(x, y) for x in range(128) for y in range(64) if image.getpixel((x, y))}


@pytest.fixture
def use(tmp_path):
    def run(story, *, size=(80, 24), dice=(3, 6, 2) * 9, table=None):
        async def session(user):
            async with user.app.run_test(size=size) as user.pilot:
                await user.wait(3)
                await story(user)

        with closing(open_rig(Setup(tmp_path / "box", table), Dealer(dice), Settings(), None)) as rig:
            asyncio.run(session(user := User(rig)))
        return user.app

    return run


def test_a_check_shows_true_pixels_its_whole_slip_and_the_keys_at_any_size(use):
    async def story(user):
        await user.type("1 7 2 1 5 enter")
        await user.type("p")
        for *size, rows in ((80, 24, 16), (144, 40, 32), (115, 24, 16), (179, 40, 32), (160, 39, 16)):
            await user.pilot.resize_terminal(*size)
            await user.pilot.pause()
            parts = [user.app.query_one(name).region for name in ("Glass", "#panel", "Paper", "#help")]
            assert all(user.app.screen.region.contains_region(part) for part in parts)
            assert not any(one.overlaps(other) for one, other in combinations(parts, 2))
            assert "ROLL GIVE PUSH" in user.text
            assert len(user.glass()) == rows and user.lit() == user.truly_lit() != set()
            for line in user.rig.printer.paper[-10:]:
                assert line.text in user.text
            assert "#0002  CHECK" in user.text and "q  quit" in user.text and "Enlarge" not in user.text
        plain, bold, tall = map(user.style_of, ("Performance 13", "#0002", "PRICE 2"))
        assert not plain.bold and bold.bold and not bold.reverse and tall.reverse
        await user.pilot.resize_terminal(70, 20)
        await user.wait(0)
        assert "Enlarge the terminal to 80x24" in user.text

    use(story)


def test_every_key_can_be_clicked_and_typed(use):
    async def story(user):
        heard = []
        user.rig.box.press = lambda key, at: heard.append(key)
        for key in Key:
            assert await user.pilot.click(f"#{key.name}")
        assert heard == list(Key)
        heard.clear()
        await user.type("0 9 asterisk backspace escape number_sign m enter space r R left g right p x")
        assert heard == parse_keys("0 9 * * * # # ROLL ROLL ROLL ROLL GIVE GIVE PUSH PUSH")

    use(story)


def test_a_refusal_is_shown_for_a_moment_and_a_click_is_not(use):
    async def story(user):
        await user.type("1 7 2 1 0 enter", then=0.2)
        assert "BZZ" not in user.text
        await user.type("enter", then=0.2)
        assert "BZZ" in user.text
        await user.wait(1)
        assert "BZZ" not in user.text

    use(story)


def test_the_glass_dims_and_goes_off_and_then_nothing_is_due(use):
    async def story(user):
        bright = next(iter(user.glass()[0])).style.color.triplet
        await user.wait(DIM_SECONDS)
        assert sum(next(iter(user.glass()[0])).style.color.triplet) < sum(bright) / 2
        await user.wait(BLANK_SECONDS)
        assert not user.lit() and "The screen is off" in user.text and user.rig.due == inf

    use(story)


def test_slips_wait_while_the_paper_is_out_and_the_paper_scrolls_back(use):
    async def story(user):
        await user.type("o 1 7 2 1 0 enter")
        assert user.rig.spool.trouble == "No paper" and "paper is out" in user.text
        assert "#0002" not in user.text
        await user.type("o", then=10)
        assert "#0002" in user.text and "#0001" not in user.text
        await user.type("pageup pageup up")
        assert "#0001" in user.text

    use(story)


def test_a_name_is_never_markup(use, tmp_path):
    (table := tmp_path / "table.toml").write_text('[[character]]\nname = "[/][b]Kitt"\nseat = 1\n')

    async def story(user):
        await user.type("1 7 2 1 0 enter")
        assert "[/][b]Kitt" in user.text

    use(story, table=table)


def test_a_face_that_the_die_lacks_ends_it_with_that_error(use):
    async def story(user):
        await user.pilot.press(*"17215", "enter")

    error = use(story, dice=[11]).return_value
    assert isinstance(error, GivenDiceError) and "no face 11" in str(error)


@pytest.mark.parametrize("keys", ["q", "ctrl+c", "m 0 8 p"])
def test_ways_to_leave(use, keys):
    async def story(user):
        assert user.app.return_code is None
        await user.pilot.press(*keys.split())
        assert user.app.return_code == 0

    use(story)


@pytest.mark.parametrize(("line_seconds", "quick"), [(None, True), (0.7, False)])
def test_the_printer_runs_at_its_rated_speed_and_loses_nothing(tmp_path, line_seconds, quick):
    settings = Settings(printer=PrinterSettings(line_seconds=line_seconds))
    with closing(open_rig(Setup(tmp_path), Dealer(), settings, None)) as rig:
        for key in parse_keys("1 9 2 1 0 ROLL " * 30):
            rig.press(key)
        rig.finish_printing()
        start = rig.now
        for key in parse_keys("# 0 2 PUSH 0 1 ROLL PUSH"):
            rig.press(key)
        rig.finish_printing()
        assert sum(line.text == "COPY" for line in rig.printer.paper) == 31
        assert (rig.now - start < 40) == quick and rig.printer.dropped == 0


def test_with_no_terminal_it_says_so(tmp_path, capsys):
    assert not sys.stdout.isatty() and main(["sim", "--data", str(tmp_path)]) == 1
    assert "needs a terminal" in capsys.readouterr().err
