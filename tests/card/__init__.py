"""Tests of the card's image, most of them on an emulated Pi: `make card-test`. See docs/develop/card.md."""

from pathlib import Path

import tests.systemd  # noqa: F401  (It puts the builder on the path.)

BUILD = Path(__file__).parents[2] / "build"
