"""`make pictures`: the manual's pictures and the reference screens, drawn from key scripts."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from firmware_py.screen.font import LARGE, text
from hw.printed_line import Style
from tests.seat import Seat
from tests.wander import CROWDED_TABLE

ROOT = Path(__file__).parent.parent
PICTURES, SCREENS = ROOT / "docs/pictures", ROOT / "tests/screens"
TABLE = ROOT / "docs/examples/table.toml"
SECRET = (1609).to_bytes(16, "big")  # The scene's chain of keys, so that its dice are the same each time.

# docs/scene.md, a picture at a time: the screen after each run of keys, beside what they printed.
SCENE = {
    "opening": ["# 0 1 4 7 1 1", "ROLL"],
    "check": ["1 2 2 1 5", "ROLL", "6 PUSH"],
    "conflict": ["# 8 5 1 3 ROLL", "# 1 2 1 1 3 1 0", "ROLL", "PUSH"],
    "deadlock": ["PUSH", "7 ROLL", "4 ROLL"],
    "ledger": ["# 8 1 2 1", "ROLL", "# 8 3 2 ROLL"],
    "closing": ["# 0 6", "PUSH"],
}

TEN_SIDES = " ".join(f"{seat} 0 9" for seat in "1234567890")
# A name, and the table file, dice and keys that lead to that screen.
GALLERY = {
    "home": ("", [], "1 7 2 1 5"),
    "give-or-push": ("", [3, 6, 2], "1 7 2 1 5 ROLL"),
    "grounds": ("", [3, 6, 2], "1 7 2 1 5 ROLL 4"),
    "goal-won": ("", [3, 6, 2], "1 7 2 1 5 ROLL PUSH"),
    "largest-check": ("", [10] * 10, "0 0 9 9 9 ROLL"),
    "performance": ("", [4], "1 7 0 0 0 ROLL"),
    "menu": ("", [], "#"),
    "box-menu": ("", [], "# 0"),
    "rule-cards": ("", [], "# 0 4 PUSH"),
    "conflict-odds": ("", [], "# 1 1 7 2 2 5 0"),
    "ten-sides": ("", [], f"# 2 {TEN_SIDES}"),
    "deadlock": ("", [7, 7], "# 1 1 5 0 2 5 0 ROLL"),
    "bid": ("", [7, 7], "# 1 1 5 0 2 5 0 ROLL PUSH 7 3 1"),
    "largest-bids": (
        "",
        [7, 7],
        "# 1 1 5 0 2 5 0 ROLL PUSH 9 9 9 ROLL 9 9 9 ROLL PUSH 9 9 9 ROLL 9 9 8 ROLL",
    ),
    "correction": ("", [3, 6, 2], "1 7 2 1 5 ROLL # 9 1 2"),
    "real-dice": ("", [], "# 0 3 1 ROLL 1 7 2 1 5 ROLL 3 0"),
    "attributes-by-name": (TABLE.read_text(encoding="utf-8"), [], "2"),
    "long-name": (CROWDED_TABLE, [1], "2 2 0 9 9 ROLL"),
    "cyrillic-name": (CROWDED_TABLE, [1], "5 2 0 9 9 ROLL"),
    "bad-table-file": ('[[character]]\nname = "Kitt"\nsaet = 1', [], ""),
    "storypath-home": ('game = "storypath"', [], "1 7 1 3"),
    "storypath-buy-off": ('game = "storypath"', [8, 8, 9, 9], "1 4 0 1 GIVE 2 GIVE 1 ROLL 1"),
    "storypath-run-of-tens": ('game = "storypath"', [10] * 44 + [*range(1, 10)] * 4, "1 GIVE 3 0 0 5 ROLL"),
    "vampire-home": ('game = "vampire"', [], "1 7 2 3"),
    "vampire-messy": ('game = "vampire"', [10, 7, 3, 2, 10, 4], "1 6 2 3 ROLL"),
    "vampire-thirty-dice": ('game = "vampire"', [*range(1, 11)] * 3, "1 GIVE 3 0 5 9 ROLL"),
    "astro-inferno-home": ('game = "astro inferno"', [], "# 2 1 2 ROLL ROLL 1 1 4 GIVE 2"),
    "astro-inferno-botch": ('game = "astro inferno"', [20], "1 ROLL"),
    "infowar-home": ('game = "infowar"', [], "1 1 GIVE 1 2"),
    "infowar-result": ('game = "infowar"', [1, 4, 5, 5], "1 0 0 1 ROLL"),
}


def screen(name):
    table, dice, keys = GALLERY[name]
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "table.toml").write_text(table, encoding="utf-8")
        box = Seat(Path(folder), dice, table=file).press(keys)
        try:
            assert not box.rig.box.frame().clipped
            return box.rig.glass.image()
        finally:
            box.close()


def slip(lines):
    """384 dots wide, with our large font standing in for the printer's 12x24."""
    rows = []
    for style, words in lines:
        row = Image.new("L", (384, 24), 255)
        for place, letter in enumerate(words):
            glyph = text(LARGE, letter)
            columns = Image.frombytes(
                "1", (64, glyph.width), glyph.bits.to_bytes(8 * glyph.width, "little"), "raw", "1;R"
            )
            for strike in range(1 if style is Style.PLAIN else 2):
                row.paste(0, (12 * place + strike, 2), columns.transpose(Image.Transpose.TRANSPOSE))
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
    for folder, images in ((PICTURES, scene()), (SCREENS, ((name, screen(name)) for name in GALLERY))):
        folder.mkdir(exist_ok=True)
        for name, image in images:
            image.save(folder / f"{name}.png", optimize=True)
