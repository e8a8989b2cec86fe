import shutil

import pytest
from rollbox_card.host import PATH

from tests.card import disks
from tests.card.workshop import Workshop


def pytest_addoption(parser):
    parser.addoption("--cuts", type=int, default=3, help="how many times to cut the emulated Pi's power")
    parser.addoption("--cut-seed", type=int, default=1, help="chooses the writes at which it is cut")


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    tools = {"qemu-system-aarch64": "qemu-system-arm", "mkfs.exfat": "exfatprogs", "sfdisk": "fdisk"}
    tools |= {"systemd-analyze": "systemd", "readelf": "binutils"}
    if missing := [package for tool, package in tools.items() if not shutil.which(tool, path=PATH)]:
        pytest.exit(f"Some tools are missing. On Debian, run: sudo apt install {' '.join(missing)}", 1)
    return Workshop(tmp_path_factory.mktemp("workshop"))


@pytest.fixture
def card(workshop, tmp_path):
    """Newly flashed."""
    return disks.flash(workshop.image, tmp_path / "card.img")
