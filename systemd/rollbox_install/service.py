"""The unit, its user, the USB stick's rule, and keeping other services off the printer's port."""

from pathlib import Path

from rollbox_install.machine import Machine

NAME = "rollbox.service"
UNIT = f"/etc/systemd/system/{NAME}"
ENABLED = f"/etc/systemd/system/multi-user.target.wants/{NAME}"
USERS = "/etc/sysusers.d/rollbox.conf"
RECORD = "/var/lib/rollbox"
STICK_RULE = "/etc/udev/rules.d/99-rollbox-stick.rules"
STICK = "/media/rollbox"

# A drop-in is ours alone to add and remove, so whether the owner had these enabled or masked is kept.
_RIVALS = ("serial-getty@ttyAMA0", "serial-getty@serial0", "hciuart")
_DROP_IN_FOLDERS = [f"/etc/systemd/system/{rival}.service.d" for rival in _RIVALS]
_STAND_ASIDE = f"# rollbox's printer is on this serial port.\n[Unit]\nConditionPathExists=!{UNIT}\n"

FILES = {
    # systemd will not start a unit that names a missing group.
    USERS: f'u rollbox - "rollbox dice box" {RECORD}\ng gpio -\ng i2c -\ng dialout -\n',
    "/etc/modules-load.d/rollbox.conf": "i2c-dev\n",
    **{f"{folder}/rollbox.conf": _STAND_ASIDE for folder in _DROP_IN_FOLDERS},
}


def install(machine: Machine, clone: Path) -> bool:
    """Install and enable the unit, with its user and its other files. Return whether any file changed."""
    copied = {UNIT: NAME, STICK_RULE: "rollbox-stick.rules"}
    files = FILES | {name: (clone / "systemd" / source).read_text() for name, source in copied.items()}
    written = []
    for name, text in files.items():
        if machine.write(name, text):
            written.append(name)
    if USERS in written or (machine.live and not _has_user(machine)):
        machine.run_on_system("systemd-sysusers", USERS)
    machine.link(ENABLED, UNIT)
    if written:
        machine.run_on_system("systemctl", "daemon-reload")
    return bool(written)


def undo(machine: Machine) -> None:
    installed = machine.read(UNIT) is not None
    if installed:
        machine.run_on_system("systemctl", "stop", NAME)
    for name in (ENABLED, UNIT, STICK_RULE, *FILES):
        machine.remove(name)
    for folder in (*_DROP_IN_FOLDERS, STICK):
        machine.remove_if_empty(folder)
    if installed:
        machine.run_on_system("systemctl", "daemon-reload")
    if _has_user(machine):
        if machine.path(RECORD).exists():
            # Otherwise the record would pass to the next user who is given the same number.
            machine.run_on_system("chown", "--recursive", "root:root", RECORD)
        machine.run_on_system("userdel", "rollbox")


def _has_user(machine: Machine) -> bool:
    return any(line.startswith("rollbox:") for line in (machine.read("/etc/passwd") or "").splitlines())
