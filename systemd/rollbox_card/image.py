"""The steps from Debian's packages to the image. What a change to rollbox leaves alone is cached."""

import io
import shutil
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from rollbox_install import service
from rollbox_install.machine import Machine

from rollbox_card import CLONE, FILES, boot, debian, drivers, packages, program
from rollbox_card.host import cached, remove, run, run_from


def build(work: Path) -> Path:
    """Return the image, which is made in `work` and is not compressed."""
    cache, scratch = work / "cache", work / "scratch"
    tools = _unpacked(cache, "packages", debian.SUITE, debian.SYSTEM_PACKAGES)
    firmware = _unpacked(cache, "firmware", debian.FIRMWARE_SUITE, debian.FIRMWARE_PACKAGES)
    wanted = (debian.SUITE, debian.KERNEL_PACKAGES, debian.CONTROL)
    kernel = cached(cache, "kernel", wanted, partial(_unpack_kernel, tools))
    recipe = [Path(str(module.__file__)).read_text() for module in (debian, drivers, program)]
    recipe += [*program.requirements(), *service.FILES.values(), drivers.version(kernel)]
    system = cached(cache, "system", recipe, partial(_make_system, kernel, tools))

    print("Making the image", flush=True)
    remove(work, scratch.name)
    root = scratch / "root"
    shutil.copytree(system, root, symlinks=True)
    shutil.copytree(FILES / "root", root, dirs_exist_ok=True)
    _install_service(root)
    program.install(root)
    boot.fill(firmware, kernel, tools, scratch, root / "boot/firmware")
    packages.write_lists(firmware, kernel, tools, root)
    # The files that a start needs are packed side by side, and another core reads them in advance.
    first = program.files_for_starting(root)
    (scratch / "order").write_text("".join(f"{file} {len(first) - n}\n" for n, file in enumerate(first)))
    (root / "usr/lib/rollbox/read-ahead").write_text("".join(f"/{file}\n" for file in first))
    # Whatever the umask was when the files were checked out, the service's user must be able to read them.
    run("chmod", "-R", "a+rX,go-w,ug-s", root)
    folders = ("--rootpath", root, "--tmppath", scratch / "genimage", "--outputpath", scratch)
    run("genimage", "--config", FILES / "genimage.cfg", *folders, cwd=scratch)
    return scratch / "rollbox.img"


def _unpacked(cache: Path, name: str, suite: str, wanted: tuple[str, ...]) -> Path:
    return cached(cache, name, (suite, wanted, debian.CONTROL), partial(debian.unpack, suite, wanted))


def _unpack_kernel(tools: Path, root: Path) -> None:
    debian.unpack(debian.SUITE, debian.KERNEL_PACKAGES, root)
    drivers.index(root, tools)


def _make_system(kernel: Path, tools: Path, root: Path) -> None:
    """Fill `root` with all of the system but rollbox itself: its users, programs, drivers and libraries."""
    shutil.copytree(tools, root, symlinks=True, dirs_exist_ok=True)
    users = f"u root 0 - / /usr/sbin/nologin\n{service.FILES[service.USERS]}"
    (root / "users.conf").write_text(users)
    run_from(tools, "usr/bin/systemd-sysusers", "--root", root, root / "users.conf")
    remove(root, "users.conf")
    debian.cut_down(root)
    drivers.install(kernel, tools, root)
    program.install_libraries(root)


def _install_service(root: Path) -> None:
    """Install the service by the installer's own step, so that both systems have the same unit and rule."""
    with redirect_stdout(io.StringIO()):
        service.install(Machine(root), CLONE)
    # The rest of what it installs is for services that the card does not have.
    remove(root / "etc", "sysusers.d", "modules-load.d", "systemd/system/*getty*", "systemd/system/hciuart*")
