"""rollbox and its libraries, put straight on the path of the card's Python."""

import re
import shutil
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from rollbox_install.program import CURRENT, LGPIO_FOR_3_13, source_files

from rollbox_card import CLONE
from rollbox_card.debian import PYTHON
from rollbox_card.host import remove, run, run_from

LIBRARIES = "usr/lib/python3/dist-packages"
_SIMULATOR_ONLY = ("rich", "textual")
_PLATFORMS = ("manylinux2014", "manylinux_2_28", "manylinux_2_34")
_METADATA = rb"Metadata-Version:|Name:|Version:|License\S*:|Classifier: License"
_AT_THE_START = "firmware_py.cli,firmware_py.pi.run,gpiozero,luma.core.interface.serial,rules.rustbelt.game"
# Without `site`, Python starts sooner.
_LAUNCHER = f"""#!/usr/bin/python3 -IS
import sys

sys.path.append("/{LIBRARIES}")
from firmware_py.cli import main

raise SystemExit(main())
"""


def requirements() -> list[str]:
    listed = tomllib.loads((CLONE / "pyproject.toml").read_text())["project"]["dependencies"]
    return [*(each for each in listed if not each.startswith(_SIMULATOR_ONLY)), LGPIO_FOR_3_13]


def install_libraries(root: Path) -> None:
    folder = root / LIBRARIES
    python = ("--only-binary=:all:", f"--python-version={PYTHON}")
    platforms = (f"--platform={name}_aarch64" for name in _PLATFORMS)
    with TemporaryDirectory() as wheels:
        run(sys.executable, "-m", "pip", "download", "--dest", wheels, *python, *platforms, *requirements())
        for wheel in Path(wheels).iterdir():
            shutil.unpack_archive(wheel, folder, "zip")
    # colorzero asks for setuptools and never uses it, and it would slow every start of Python.
    remove(folder, "setuptools*", "_distutils_hack", "distutils-precedence.pth")
    # The rest of this file is the library's web page, with its links to registries.
    for metadata in folder.glob("*.dist-info/METADATA"):
        kept = re.findall(rb"^(?:%b) .*\n" % _METADATA, metadata.read_bytes(), re.MULTILINE)
        metadata.write_bytes(b"".join(kept))
    _compile(root, root / "usr/lib/python3", root / f"usr/lib/python{PYTHON}")


def install(root: Path) -> None:
    """Put rollbox's packages and its launcher under `root`."""
    files = [file for file in source_files(CLONE) if file.parent.name]  # Only those in a package.
    for file in files:
        (root / LIBRARIES / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(CLONE / file, root / LIBRARIES / file)
    _compile(root, *{root / LIBRARIES / file.parts[0] for file in files})
    launcher = root / CURRENT.lstrip("/") / "bin/rollbox"
    launcher.parent.mkdir(parents=True)
    launcher.write_text(_LAUNCHER)
    launcher.chmod(0o755)


def files_for_starting(root: Path) -> list[Path]:
    """Python, and the modules that the box loads as it starts, in order."""
    script = f"import sys; sys.path.append({str(root / LIBRARIES)!r}); import {_AT_THE_START}\n"
    script += "for module in sys.modules.values(): print(getattr(module, '__file__', ''))"
    python = root / f"usr/bin/python{PYTHON}"
    modules = map(Path, run_from(root, str(python), "-IS", "-c", script).splitlines())
    files = (python, *root.glob("usr/lib/*/libsqlite3.so.*.*"), *modules)
    return [file.relative_to(root) for file in files if file.is_relative_to(root) and file.exists()]


def _compile(root: Path, *folders: Path) -> None:
    """Replace the sources in these folders with bytecode, since looking for both would slow the start."""
    options = ("-q", "-f", "-b", "--invalidation-mode=unchecked-hash", "-s", root, "-p", "/")
    run_from(root, f"usr/bin/python{PYTHON}", "-I", "-S", "-B", "-m", "compileall", *options, *folders)
    for folder in folders:
        remove(folder, "**/*.py")
