"""Installing and undoing, in an order that leaves a working Pi wherever it stops."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from rollbox_install import boot, program, service
from rollbox_install.machine import InstallError, Machine

CLONE = Path(__file__).resolve().parents[2]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Install or upgrade rollbox on Raspberry Pi OS.")
    parser.add_argument("--dry-run", action="store_true", help="show the changes and make none")
    parser.add_argument("--undo", action="store_true", help="remove rollbox, keeping the record")
    parser.add_argument("--root", type=Path, metavar="DIR", help="work in DIR and leave this system alone")
    options = parser.parse_args(arguments)
    root = (options.root or Path("/")).resolve()
    if options.root and root == Path("/"):
        parser.error("that is this system's own root. Leave --root out to install here")
    machine = Machine(root, dry_run=options.dry_run)
    # The service's user must be able to read what root installs.
    os.umask(0o022)
    try:
        if machine.live and not machine.dry_run and os.geteuid() != 0:
            raise InstallError("This needs root: run it with sudo, or look first with --dry-run")
        outcome = undo(machine) if options.undo else install(machine, CLONE)
    except (InstallError, OSError) as error:
        print(f"Stopped: {error}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. It is safe to run this again.", file=sys.stderr)
        return 130
    if not machine.changes:
        print("Nothing to change.")
    elif machine.dry_run:
        print("That was a dry run. Nothing was changed.")
    else:
        print(outcome if machine.live else f"Done, in {machine.root} only.")
    return 0


def install(machine: Machine, clone: Path) -> str:
    """Install or upgrade, and return what to tell the builder."""
    boot_files = boot.edited(machine)
    running = machine.live and not machine.failure_of("systemctl", "is-active", service.NAME)
    old_venv = program.in_use(machine)
    old_unit = machine.read(service.UNIT)
    # What needs the network is the likeliest to fail, so it comes before any other change.
    venv = program.build(machine, clone)
    must_reboot = boot.install(machine, boot_files)
    program.use(machine, venv)
    try:
        changed = service.install(machine, clone)
        # While there is a spare venv, the box may be running from it.
        has_spare = machine.path(program.spare(machine)).exists()
        if running and (changed or venv != old_venv or has_spare):
            # The restart fails if the box is never ready, and then the old version is put back.
            machine.run_on_system("systemctl", "restart", service.NAME)
    except (InstallError, OSError) as error:
        if not (old_venv and old_unit):
            raise
        program.use(machine, old_venv)
        machine.write(service.UNIT, old_unit)
        machine.run_on_system("systemctl", "daemon-reload")
        if running:
            machine.run_on_system("systemctl", "restart", service.NAME)
        machine.remove(program.spare(machine))
        raise InstallError(f"{error}. The old version is back in place") from error
    machine.remove(program.spare(machine))
    if running and not must_reboot:
        return "rollbox is up to date and running."
    return "rollbox is installed. Start it with: sudo reboot"


def undo(machine: Machine) -> str:
    service.undo(machine)
    program.undo(machine)
    boot.undo(machine)
    return f"rollbox is removed, except for any record in {service.RECORD}. Finish with: sudo reboot"
