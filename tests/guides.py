"""Plays a guide of docs/guides on one box, straight from its Markdown.

| In the guide                     | What is done                                                          |
|----------------------------------|-----------------------------------------------------------------------|
| The line with `rollbox sim`      | The box starts with that table file, those dice and perhaps a stick   |
| Keys in backticks                | They are pressed, and the box must accept each                        |
| Words in double quotes           | The screen or the paper must show them, under the same heading        |
| A picture                        | It gets the screen after each run of keys since the last picture      |
| "slip" in a picture's alt text   | The picture also gets what has printed under this heading             |
| A comment                        | It does what the reader does away from the keys. See `_Reader.act`    |

A key that is only spoken of has no backticks. Two such keys in a row are a flaw, as nothing plays them.
"""

import argparse
import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from firmware_py.app.box import TURN_SECONDS
from firmware_py.sim.script import parse_faces, parse_keys
from tests.seat import Seat

ROOT = Path(__file__).parent.parent
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
SECRET = (1609).to_bytes(16, "big")  # It makes the box's own dice fall the same each time.
# With this comment, the pictures have the box's own dice and proofs. The reader's --dice must match them.
OWN_DICE = "<!-- draw with the box's own dice -->"

_COMMAND = re.compile(r"^    \S*rollbox sim (.+)$", re.MULTILINE)
_HEADING = re.compile(r"^#+ .+$", re.MULTILINE)
_MARKUP = re.compile(
    r"<!-- (?P<comment>.+?) -->"
    r"|!\[(?P<alt>[^\]]+)\]\(\.\./pictures/(?P<picture>[\w-]+)\.png\)"
    r"|`(?P<code>[^`]+)`"
    r'|"(?P<quote>[^"]+)"',
    re.DOTALL,
)
_KEY = r"(?:\d|\\?[*#]|ROLL|GIVE|PUSH)"
_BARE_RUN = re.compile(rf"(?<!\w){_KEY}(?:\s+{_KEY})+(?!\w)")


class Flaw(Exception):
    """The guide says something that the box does not do."""


class Screen(NamedTuple):
    caption: str
    image: Image.Image


class Picture(NamedTuple):
    name: str
    screens: list[Screen]
    paper: list


def play(markdown, folder):
    """Follows a guide on a new box in `folder`, and returns its pictures."""
    reader = _Reader(markdown, folder)
    try:
        for section in _HEADING.split(markdown.replace(OWN_DICE, "")):
            reader.follow(section)
    finally:
        reader.box.close()
    return reader.pictures


def _options(markdown):
    [command] = _COMMAND.findall(markdown)
    parser = argparse.ArgumentParser()
    parser.add_argument("--data", required=True)  # Without it, the reader's box would remember another guide.
    parser.add_argument("--table", type=ROOT.joinpath)
    parser.add_argument("--dice", type=parse_faces)
    parser.add_argument("--stick")
    return parser.parse_args(shlex.split(command))


def _is_keys(code):
    """Backticks also hold file names and the like, which have small letters and no key among their words."""
    return code == code.upper() or any(re.fullmatch(_KEY, word) for word in code.split())


def _on_one_line(words):
    return " ".join(words.split())


class _Reader:
    def __init__(self, markdown, folder):
        options = _options(markdown)
        self.stick = folder / "stick"
        if options.stick:
            self.stick.mkdir()
        dice = None if OWN_DICE in markdown else options.dice
        self.box = Seat(folder / "box", dice, table=options.table, entropy=lambda _: SECRET, stick=self.stick)
        self.pictures = []
        self.screens = []  # These have come up since the last picture.
        self.paper = []  # So have these lines, under this heading.
        self.shown = []  # It has the words of every screen and slip under this heading.
        self.lines_read = 0

    def follow(self, section):
        """Does what the text under one heading says, and checks what it quotes."""
        if bare := _BARE_RUN.search(_MARKUP.sub("|", section)):
            raise Flaw(f"{bare[0]} is not played, since it has no backticks")
        self.paper, self.shown, quotes = [], [], []
        for markup in _MARKUP.finditer(section):
            if markup["comment"]:
                self.act(markup["comment"])
            elif markup["picture"]:
                self.take_picture(markup["picture"], with_paper="slip" in markup["alt"])
            elif markup["quote"]:
                quotes.append(_on_one_line(markup["quote"]))
            elif _is_keys(markup["code"]):
                self.press(_on_one_line(markup["code"]))
        if self.screens:
            raise Flaw(f"No picture follows {self.screens[0].caption}")
        shown = "\n".join(dict.fromkeys(self.shown))
        for quote in quotes:
            if not re.search(rf"(?<!\w){re.escape(quote)}(?!\w)", shown):
                raise Flaw(f'The box did not show "{quote}". It showed:\n{shown}')

    def act(self, comment):
        match shlex.split(comment):
            case ["switch", "on"]:
                self.box.restart()
                self.lines_read = 0
            case ["copy", source, "to", "the", "stick", "as", name]:
                shutil.copy(ROOT / source, self.stick / name)
            case ["change", old, "to", new, "in", name]:
                text = (self.stick / name).read_text(encoding="utf-8")
                if text.count(old) != 1:
                    raise Flaw(f"{name} does not have {old} exactly once")
                (self.stick / name).write_text(text.replace(old, new), encoding="utf-8")
            case _:
                raise Flaw(f"Nothing is known of the comment: {comment}")

    def press(self, run):
        rig = self.box.rig
        self.read_screen()
        for key in parse_keys(run):
            beeps = rig.wires.beeps
            rig.press(key)
            if rig.wires.beeps != beeps + 1:  # The buzzer clicks once for a key that it accepts.
                raise Flaw(f"The box refused {key} in {run}, at:\n{self.box.screen}")
            rig.finish_stick()
            self.read_screen()
        self.look(run)

    def read_screen(self):
        self.shown += [_on_one_line(self.box.screen), *self.box.hints.values()]

    def look(self, caption):
        """Keeps the screen, with each page that it turns by itself, and waits for the paper."""
        rig = self.box.rig
        first = rig.glass.image()
        self.screens.append(Screen(caption, first))
        while self.box.page.is_long:
            rig.advance(TURN_SECONDS)
            if rig.glass.image() == first:
                break
            self.screens.append(Screen("and a moment later", rig.glass.image()))
        rig.finish_printing()
        printed, self.lines_read = rig.printer.paper[self.lines_read :], len(rig.printer.paper)
        self.paper += [line for line in printed if line.text]  # Blank lines depend on how long a save took.
        self.shown.append(_on_one_line(" ".join(line.text for line in printed)))
        self.read_screen()

    def take_picture(self, name, *, with_paper):
        if not self.screens:
            self.look("")
        paper = []
        if with_paper:
            if not self.paper:
                raise Flaw(f"Nothing has printed for {name}")
            paper, self.paper = self.paper, []
        self.pictures.append(Picture(name, self.screens, paper))
        self.screens = []
