"""Build the card's image: `make card`. See docs/card.md."""

import sys

from rollbox_card.cli import main

if __name__ == "__main__":
    sys.exit(main())
