"""The builder of the card's image. It needs no root."""

from pathlib import Path

CLONE = Path(__file__).resolve().parents[2]
FILES = CLONE / "systemd/card"
