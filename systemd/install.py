"""Set up a Raspberry Pi as a rollbox: `sudo python3 systemd/install.py`. See docs/build/install.md."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Under sudo, caches would be files in the clone that its owner cannot delete.
    sys.dont_write_bytecode = True
    sys.path.append(str(Path(__file__).resolve().parents[1]))
    from rollbox_install.cli import main

    sys.exit(main())
