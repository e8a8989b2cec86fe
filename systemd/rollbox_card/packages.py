"""What the card is made of: each package's version, licence and source."""

import re
import shutil
import tomllib
from collections.abc import Iterator
from email import message_from_string
from pathlib import Path
from typing import NamedTuple

from rollbox_card import CLONE, FILES, debian
from rollbox_card.host import BuildError, run
from rollbox_card.program import LIBRARIES

LIST = "boot/firmware/packages.txt"
_FOR_THE_SELF_TEST = ("raspi-firmware", "systemd", "python3", "gpiozero", "adafruit-lgpio", "luma.oled")
# The copyright files of these sources have no fields to read.
_IN_PROSE = {
    "busybox": "GPL-2",
    "gcc": "GPL-3+ with the GCC Runtime Library Exception",
    "libxcrypt": "LGPL-2.1+",
    "python3": "Python-2.0",
}


class Package(NamedTuple):
    name: str
    version: str
    licence: str
    sources: str  # NAME=VERSION for each of Debian's, or NAME==VERSION for one of Python's


def write_lists(firmware: Path, kernel: Path, tools: Path, root: Path) -> None:
    """Write the list of packages, with the licences' texts beside it where any computer can read them."""
    texts = root / "boot/firmware/licences"
    shutil.copytree(FILES / "licences", texts)  # These are missing from their wheels.
    shutil.copytree(tools / "usr/share/common-licenses", texts / "common-licenses")
    shutil.copy(CLONE / "firmware_py/screen/fonts/LICENSE", texts / "rollbox-fonts.txt")
    found = [
        *_debian(firmware, "raspi-firmware", texts),
        *_debian(kernel, r"linux-image-\d.*", texts),
        *_debian(tools, ".*", texts),
        *_wheels(root / LIBRARIES, texts),
    ]
    rows = "".join("\t".join(package) + "\n" for package in sorted(found))
    (root / LIST).write_text((FILES / "packages.txt").read_text() + rows)
    versions = (f"{each.name} {each.version}\n" for each in found if each.name in _FOR_THE_SELF_TEST)
    (root / "etc/rollbox-versions").write_text(f"rollbox {_own_version()}\n{''.join(versions)}")


def _debian(root: Path, names: str, texts: Path) -> Iterator[Package]:
    """Each package under `root` that matches the pattern `names`. Its copyright file is copied to `texts`."""
    for fields in map(message_from_string, (root / debian.CONTROL).read_text().strip().split("\n\n")):
        name, version = fields["Package"], fields["Version"]
        if re.fullmatch(names, name):
            text = (root / f"usr/share/doc/{name}/copyright").read_text()
            (texts / f"{name}.txt").write_text(text)
            # A static program also holds the libraries that it was built with, as a signed kernel does.
            origins = [fields.get("Source", name), *fields.get_all("Built-Using", [])]
            pairs = re.findall(r"([^\s,(]+)(?: \((?:= )?(.+?)\))?", ", ".join(origins))
            sources = " ".join(f"{source}={own or version}" for source, own in pairs)
            yield Package(name, version, _licences(pairs[0][0], text), sources)


def _licences(source: str, text: str) -> str:
    """The names of the licences in a source package's copyright file."""
    if text.startswith("Format:"):
        return "; ".join(dict.fromkeys(re.findall(r"^License: *(\S.*?) *$", text, re.MULTILINE)))
    return next((name for start, name in _IN_PROSE.items() if source.startswith(start)), "See its text")


def _wheels(folder: Path, texts: Path) -> Iterator[Package]:
    """Each Python library in a folder. Its licence files are copied to `texts`."""
    for info in folder.glob("*.dist-info"):
        fields = message_from_string((info / "METADATA").read_text())
        name, version = fields["Name"], fields["Version"]
        licence = fields["License-Expression"] or fields["License"] or fields["Classifier"]
        if not licence:
            raise BuildError(f"{name} does not say what its licence is")
        if files := sorted(path for path in info.rglob("LICEN[CS]E*") if path.is_file()):
            (texts / f"{name}.txt").write_bytes(b"\n".join(path.read_bytes() for path in files))
        yield Package(name, version, licence.rpartition(" :: ")[2], f"{name}=={version}")


def _own_version() -> str:
    version = tomllib.loads((CLONE / "pyproject.toml").read_text())["project"]["version"]
    cloned = (CLONE / ".git").exists() and shutil.which("git")
    commit = run("git", "describe", "--always", "--dirty", cwd=CLONE) if cloned else ""
    return f"{version} {commit}".strip()
