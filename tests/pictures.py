"""`make pictures`: the manual's pictures and the gallery, drawn from key scripts.

`python -m tests.pictures NAME...` draws only those: "scene", or a module of tests/gallery.
"""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from firmware_py.screen.font import BOLD, PLAIN, shortened, text
from hw.oled import HEIGHT, WIDTH
from hw.printed_line import Style
from rules import catalogue
from tests import gallery
from tests.seat import Seat

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs/pictures"
TABLE = ROOT / "docs/examples/table.toml"
SECRET = (1609).to_bytes(16, "big")  # The scene's chain of keys, so that its dice are the same each time.

# The first guide, a picture at a time: the screen after each run of keys, beside what they printed.
SCENE = {
    "opening": ["# 0 1 4 7 1 1", "ROLL"],
    "check": ["1 2 2 1 5", "ROLL", "6 PUSH"],
    "conflict": ["# 8 5 1 3 ROLL", "# 1 2 1 1 3 1 0", "ROLL", "PUSH"],
    "deadlock": ["PUSH", "7 ROLL", "4 ROLL"],
    "ledger": ["GIVE 2 1", "PUSH 1 0", "ROLL", "# 8 3 2 ROLL"],
    "closing": ["# 0 6", "PUSH"],
}

# The gallery has a sheet for each game that has scripts, and then the box's own.
_MODULES = {module.name for module in pkgutil.iter_modules(gallery.__path__)}
GAMES = {module: game for game in catalogue.TITLES if (module := game.replace(" ", "_")) in _MODULES}
SHEETS = [*GAMES, *sorted(_MODULES - set(GAMES))]
COLUMNS, MARGIN, CAPTION, ZOOM = 3, 6, 12, 3
SHOWN_WIDTH = 208  # A browser shows this many of its pixels as 55 mm, the width of the glass.


def _image(columns):
    upright = Image.frombytes("1", (HEIGHT, len(columns) // 8), columns, "raw", "1;R")
    return upright.transpose(Image.Transpose.TRANSPOSE)


def lettering(font, words):
    bitmap = text(font, words)
    return _image(bitmap.bits.to_bytes(8 * max(1, bitmap.width), "little"))


def screen(shot, game=None):
    table = shot.table if game is None or "game =" in shot.table else f'game = "{game}"\n{shot.table}'
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "table.toml").write_text(table, encoding="utf-8")
        stick = Path(folder) / "stick"
        if shot.stick:
            stick.mkdir()
        box = Seat(Path(folder), list(shot.dice), table=file, entropy=lambda size: SECRET, stick=stick)
        try:
            if shot.edited:
                file.write_text(shot.edited, encoding="utf-8")
                box.press(shot.played).restart(list(shot.dice))
            frame = box.press(shot.keys, sure=bool(shot.dice)).page.frame(shot.alert)
            assert not frame.clipped, box.screen
            columns = b"".join(frame.bands[x::WIDTH] for x in range(WIDTH))
            return _image(columns)
        finally:
            box.close()


def shots(name):
    return import_module(f"tests.gallery.{name}").SCREENS


def sheet(name):
    """Each screen under its caption."""
    across, down = WIDTH + 2 * MARGIN, CAPTION + HEIGHT + 2 * MARGIN
    picture = Image.new("1", (COLUMNS * across, -(-len(shots(name)) // COLUMNS) * down), 1)
    for place, (caption, shot) in enumerate(shots(name).items()):
        x, y = place % COLUMNS * across + MARGIN, place // COLUMNS * down + MARGIN // 2
        picture.paste(0, (x, y), lettering(PLAIN, shortened(PLAIN, caption, WIDTH)))
        picture.paste(0, (x - 3, y + CAPTION - 1, x + WIDTH + 3, y + CAPTION + HEIGHT + 5))
        picture.paste(screen(shot, GAMES.get(name)), (x, y + CAPTION + 2))
    return picture.resize((picture.width * ZOOM, picture.height * ZOOM), Image.Resampling.NEAREST)


def gallery_markdown():
    width = round(COLUMNS * (WIDTH + 2 * MARGIN) * SHOWN_WIDTH / WIDTH)
    markdown = (
        "# Gallery\n\nWith the browser at 100%, each screen is its real size, 55 mm wide. `make pictures` "
        "draws them from the key\nscripts in [tests/gallery](../../tests/gallery).\n"
    )
    for name in SHEETS:
        title = catalogue.TITLES[GAMES[name]] if name in GAMES else f"The {name}"
        image = f'<img src="../pictures/gallery-{name}.png" width="{width}" alt="{title}: its screens">'
        markdown += f"\n## {title}\n\n{image}\n"
    return markdown


def slip(lines):
    """384 dots wide, with one of our fonts standing in for the printer's 12x24."""
    rows = []
    for style, words in lines:
        row = Image.new("L", (384, 24), 255)
        for place, letter in enumerate(words):
            glyph = lettering(PLAIN if style is Style.PLAIN else BOLD, letter)
            width = min(11, 2 * glyph.width)
            glyph = glyph.convert("L").resize((width, 128), Image.Resampling.BOX)
            row.paste(0, (12 * place + (12 - width) // 2, 2), glyph)
        if style in (Style.TALL, Style.HUGE):
            row = row.resize((768 if style is Style.HUGE else 384, 48), Image.Resampling.NEAREST)
        rows.append(row)
    paper = Image.new("L", (384 + 32, sum(row.height + 6 for row in rows) + 24), 255)
    top = 12
    for row in rows:
        paper.paste(row.crop((0, 0, 384, row.height)), (16, top))
        top += row.height + 6
    return paper


def scene():
    with TemporaryDirectory() as folder:
        box = Seat(Path(folder), table=TABLE, entropy=lambda size: SECRET)
        shown = 0
        for name, runs in SCENE.items():
            screens = [box.press(keys).rig.glass.image().resize((384, 192)) for keys in runs]
            box.rig.finish_printing()
            lines, shown = box.rig.printer.paper[shown:], len(box.rig.printer.paper)
            inked = [place for place, line in enumerate(lines) if line.text]
            paper = slip(lines[inked[0] : inked[-1] + 1])
            picture = Image.new("L", (872, max(paper.height + 32, 224 * len(screens) + 16)), 170)
            for place, glass in enumerate(screens):
                picture.paste(0, (16, 16 + 224 * place, 416, 224 + 224 * place))
                picture.paste(glass, (24, 24 + 224 * place))
            picture.paste(paper, (440, 16))
            yield name, picture
        box.close()


if __name__ == "__main__":
    for wanted in sys.argv[1:] or ["scene", *SHEETS]:
        for name, image in scene() if wanted == "scene" else [(f"gallery-{wanted}", sheet(wanted))]:
            image.save(PICTURES / f"{name}.png", optimize=True)
    (ROOT / "docs/play/gallery.md").write_text(gallery_markdown(), encoding="utf-8")
