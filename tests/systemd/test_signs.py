"""The pictures that the card shows before the box runs, on each of the three controllers."""

import re
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from rollbox_card import FILES, signs

from hw.oled import BLANK, WIDTH, Oled
from hw.virtual.oled import VirtualOled

NAMES = sorted(path.stem for path in (FILES / "signs").iterdir())


@cache
def scripts():
    with TemporaryDirectory() as folder:
        signs.write(Path(folder, "signs"))
        return {path.stem: path.read_text() for path in Path(folder).glob("*/*.sh")}


def picture(name, glass=None):
    glass = glass or VirtualOled()
    for line in scripts()[name].splitlines():
        control, *payload = map(int, line.split()[4:])
        glass.write_i2c_block_data(0x3C, control, payload)
    return glass.frame


@pytest.mark.parametrize("name", NAMES)
def test_a_sign_is_whole_on_every_controller_even_after_the_box_has_used_it(name):
    wanted = picture(name)
    assert wanted != BLANK and not any(wanted[::WIDTH] + wanted[1::WIDTH])
    # An SH1106's glass starts two columns into its memory.
    for controller, frame in {"ssd1306": wanted, "ssd1309": wanted, "sh1106": wanted[2:] + bytes(2)}.items():
        glass = VirtualOled(controller)
        assert picture(name, glass) == frame
        oled = Oled(glass.connect, controller)
        oled.show(b"\xff" * 9 + BLANK[9:], 0)
        assert glass.frame == b"\xff" * 9 + BLANK[9:]
        oled.close()
        assert picture(name, glass) == frame


@pytest.mark.parametrize(("up_at", "off_at", "said"), [(5, 99, ""), (5, 80, ""), (99, 99, "slow\n")])
def test_only_a_box_that_never_came_up_is_said_to_be_still_starting(tmp_path, up_at, off_at, said):
    (tmp_path / "rollbox").mkdir()
    script = (FILES / "start/watch").read_text().replace("/run/start/say", "echo").replace("/run/", "./")
    clock = f"""
        now=0
        sleep() {{
            now=$((now + $1))
            [ $now -lt {up_at} ] || : >rollbox/start-times
            [ $now -lt {off_at} ] || rm -f rollbox/start-times
        }}
    """
    assert subprocess.check_output(["sh", "-c", clock + script], cwd=tmp_path, text=True) == said


def test_the_signs_are_those_that_the_card_calls_for_and_each_is_in_the_guide():
    texts = "".join(path.read_text() for path in FILES.rglob("*") if path.is_file() and path.suffix != ".txt")
    called = re.findall(r"(?:\|\| |^ *|/)(?:say|give_up) ([a-z-]+)|say@([a-z-]+)", texts, re.MULTILINE)
    assert sorted({one or other for one, other in called}) == NAMES
    guide = (FILES.parents[1] / "docs/build/troubleshooting.md").read_text()
    titles = ((FILES / f"signs/{name}.txt").read_text().splitlines()[0] for name in NAMES)
    assert [title for title in titles if title not in guide] == []
