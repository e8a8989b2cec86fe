"""After a change that is meant, run `make pictures` and look at what it drew."""

import pytest
from PIL import Image

from rules import catalogue
from tests import pictures


def stored(path):
    with Image.open(path) as image:
        return image.tobytes()


@pytest.mark.parametrize("name", pictures.SHEETS)
def test_the_gallery_shows_the_screens_as_they_are(name):
    same = pictures.sheet(name).tobytes() == stored(pictures.PICTURES / f"gallery-{name}.png")
    assert same, f"run `python -m tests.pictures {name}`, and look at what changed"


def test_the_gallery_has_every_game():
    assert list(pictures.GAMES.values()) == list(catalogue.TITLES)
    assert (pictures.ROOT / "docs/play/gallery.md").read_text(encoding="utf-8") == pictures.gallery_markdown()
