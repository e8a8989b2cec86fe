"""`make pictures`: the guides' pictures, drawn from the keys in their text, and the gallery.

`python -m tests.pictures NAME...` draws only those: a guide such as a-gunfight, or a module of tests/gallery.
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
from tests.guides import GUIDES, ROOT, SECRET, play
from tests.seat import Seat

PICTURES = ROOT / "docs/pictures"

# The gallery has a sheet for each game that has scripts, and then the box's own.
_MODULES = {module.name for module in pkgutil.iter_modules(gallery.__path__)}
GAMES = {module: game for game in catalogue.TITLES if (module := game.replace(" ", "_")) in _MODULES}
SHEETS = [*GAMES, *sorted(_MODULES - set(GAMES))]
COLUMNS, MARGIN, CAPTION, ZOOM = 3, 6, 12, 3
SHOWN_WIDTH = 208  # A browser shows this many of its pixels as 55 mm, the width of the glass.
DESK, GAP = 204, 8  # A guide's screens and paper lie on this grey, this far apart.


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


def captioned(screen):
    """A guide's screen at twice its size, under the keys that led to it."""
    tile = Image.new("L", (WIDTH + 6, CAPTION + HEIGHT + 6), DESK)
    tile.paste(0, (1, 1), lettering(PLAIN, shortened(PLAIN, screen.caption, WIDTH)))
    tile.paste(0, (0, CAPTION, *tile.size))
    tile.paste(screen.image, (3, CAPTION + 3))
    return tile.resize((2 * tile.width, 2 * tile.height), Image.Resampling.NEAREST)


def illustration(picture):
    """Three columns at most, to fit a page: the screens in reading order, and any paper on the right."""
    tiles = [captioned(screen) for screen in picture.screens]
    across, down = tiles[0].width + GAP, tiles[0].height + GAP
    columns = min(len(tiles), 2 if picture.paper or len(tiles) == 4 else 3)
    placed = [(tile, n % columns * across + GAP, n // columns * down) for n, tile in enumerate(tiles)]
    if picture.paper:
        paper = slip(picture.paper)
        paper = paper.resize((paper.width * 3 // 4, paper.height * 3 // 4), Image.Resampling.HAMMING)
        six_greys = paper.point(lambda grey: round(grey / 51) * 51)  # So few make a much smaller file.
        placed.append((six_greys, columns * across + GAP, GAP))
    width = max(x + part.width for part, x, _ in placed)
    height = max(y + part.height for part, _, y in placed)
    desk = Image.new("L", (width + GAP, height + GAP), DESK)
    for part, x, y in placed:
        desk.paste(part, (x, y))
    return desk


def illustrations(markdown):
    """A guide's pictures, by name."""
    with TemporaryDirectory() as folder:
        return {picture.name: illustration(picture) for picture in play(markdown, Path(folder))}


if __name__ == "__main__":
    guides = {guide.stem: guide for guide in GUIDES}
    for wanted in sys.argv[1:] or [*guides, *SHEETS]:
        if wanted in guides:
            images = illustrations(guides[wanted].read_text(encoding="utf-8"))
        else:
            images = {f"gallery-{wanted}": sheet(wanted)}
        for name, image in images.items():
            image.save(PICTURES / f"{name}.png", optimize=True)
    (ROOT / "docs/play/gallery.md").write_text(gallery_markdown(), encoding="utf-8")
