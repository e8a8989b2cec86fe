"""Build the card's image: `make card`. See docs/develop/card.md."""

import sys

from rollbox_card.cli import main

if __name__ == "__main__":
    sys.exit(main())
