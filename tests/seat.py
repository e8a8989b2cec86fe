"""A player's seat at a simulated box: press keys, and read the screen, the paper and the record."""

import os
from contextlib import closing

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.pages.form import FormPage
from firmware_py.paper.slip import written
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.screen.font import ELLIPSIS, LARGE, STRIDE, box, text
from firmware_py.screen.frame import hints_shown
from firmware_py.screen.view import Cells, Options, Title
from firmware_py.sim.rig import PACE_SECONDS, Rig
from firmware_py.sim.script import parse_keys
from hw.keys import Key
from hw.oled import HEIGHT, WIDTH
from rules.words import Banner, Dice, Figures, GridRow, Row, Text


class Seat:
    """`dice` gives the faces to use. Without it the box rolls its own."""

    def __init__(self, data, dice=None, *, table=None, settings=None, entropy=os.urandom, stick=None):
        self.data = data
        self._closed = False
        self._options = {"table": table, "settings": settings, "entropy": entropy, "stick": stick}
        self.rig = Rig(Setup(data, table, stick=stick), Dealer(dice, entropy), settings or Settings())

    def press(self, script, pace=PACE_SECONDS, *, sure=True):
        """A player who is `sure` of their numbers says yes when ROLL asks about an unusual one."""
        for key in parse_keys(script):
            self.rig.press(key, pace)
            if sure and key is Key.ROLL and self.asks_of_the_unusual:
                self.rig.press(Key.PUSH, pace)
            self.rig.finish_stick()
        return self

    def restart(self, dice=None, **changes):
        """Pull the plug once the paper is out, and start again on the same card."""
        if not self._closed:
            self.rig.finish_printing()
        self.close()
        self.__init__(self.data, dice, **(self._options | changes))
        return self

    def close(self):
        self._closed = True
        self.rig.close()

    @property
    def asks_of_the_unusual(self):
        return isinstance(self.page, FormPage) and self.screen.endswith("is unusual.")

    @property
    def box(self):
        return self.rig.box

    @property
    def navigator(self):
        return self.box.campaigns.navigator

    @property
    def campaign(self):
        return self.navigator.campaign

    @property
    def page(self):
        return self.rig.box.stack.top

    @property
    def screen(self):
        """The words on the screen, a part to a line. A long view's further screens are included."""
        return words(self.page)

    @property
    def hints(self):
        """The keys that the screen names, each with its tab or its words."""
        return tabs(self.page)

    @property
    def frame(self):
        return self.rig.glass.frame

    @property
    def paper(self):
        """What has printed since the box was started, with runs of spaces closed up."""
        self.rig.finish_printing()
        return "\n".join(" ".join(line.text.split()) for line in self.rig.printer.paper)

    @property
    def slip(self):
        """The last slip."""
        return ("#" + f"\n{self.paper}".rpartition("\n#")[2]).strip()

    @property
    def folder(self):
        """That of the campaign in use."""
        return self.box.campaigns.shelf.folder_of(None)

    @property
    def entries(self):
        with closing(Reader(self.folder / FILE_NAME)) as reader:
            return list(reader.entries())

    def facts(self, kind):
        return [entry["data"] for entry in self.entries if entry["kind"] == kind]


def words(page):
    return "\n".join(map(_words, page.view().parts))


def tabs(page):
    return dict(hints_shown(page.view()))


def has_ellipsis(frame):
    """Whether its pixels hold three dots in any font, light on dark or dark on light."""
    screen = int.from_bytes(b"".join(frame.bands[x::WIDTH] for x in range(WIDTH)), "little")
    for font in LARGE.and_smaller:
        dots = text(font, ELLIPSIS)
        around = [x * STRIDE + y for x in range(dots.width + 1) for y in range(font.height + 1)]
        for pixels in (screen, ~screen):
            places = box(WIDTH - dots.width + 1, HEIGHT - font.height).bits
            for at in around:
                places = places and places & (pixels if dots.bits >> at & 1 else ~pixels) >> at
            if places:
                return True
    return False


def _words(part):
    match part:
        case Text(said):
            return said
        case Row(left, right) | Banner(left, right):
            return f"{left} {right}".strip()
        case Figures(values):
            return ", ".join(f"{label} {value}" for label, value in values)
        case Dice(label=label, total=total, note=note):
            return " ".join([label, *written(part), total, note]).strip()
        case GridRow():
            return " ".join(part.cells).strip()
        case Title(name, tail, corner):
            return f"{name}{tail} {corner}".strip()
        case Cells(cells):
            return ", ".join(f"{label} {value or '_'}" for label, value in cells)
        case Options(options):
            return "\n".join(" ".join(filter(None, option)) for option in options if any(option))
