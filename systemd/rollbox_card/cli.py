"""The builder's command line."""

import argparse
import os
import shutil
import sys
import time
from pathlib import Path

from rollbox_card import image, packages, sources
from rollbox_card.host import BuildError, require_tools, run


def main() -> int:
    parser = argparse.ArgumentParser(description="Build rollbox's card for a Zero 2 W, Pi 3 or Pi 4.")
    parser.add_argument("folder", type=Path, help="where to put rollbox.img.xz, and the cache")
    parser.add_argument("--sources", type=Path, metavar="LIST", help="only fetch a packages.txt's sources")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    began = time.monotonic()
    os.umask(0o022)
    try:
        require_tools()
        if arguments.sources:
            sources.fetch(arguments.sources, folder / "sources")
            print(f"The sources are in {folder / 'sources'}.")
            return 0
        raw = image.build(folder / "card")
        print("Compressing it", flush=True)
        run("xz", "--keep", "--threads=0", raw)
        shutil.copy(raw.with_name("root") / packages.LIST, folder)
        file = raw.with_suffix(".img.xz").replace(folder / "rollbox.img.xz")
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    sizes = f"{file.stat().st_size / 1e6:.0f} MB, or {raw.stat().st_size / 1e6:.0f} MB unpacked"
    print(f"{file} is {sizes}. It took {time.monotonic() - began:.0f} s.")
    return 0
