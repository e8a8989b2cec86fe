"""The boot partition: the two files that the Pi starts from, their copies, and the sample files."""

from pathlib import Path

from rollbox_install import cmdline_txt, config_txt
from rollbox_install.machine import InstallError, Machine

CONFIG = "/boot/firmware/config.txt"
CMDLINE = "/boot/firmware/cmdline.txt"
COPY = ".before-rollbox"
FOLDER = "/boot/firmware/rollbox"
SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("*.toml"))


def edited(machine: Machine) -> dict[str, str]:
    """Each boot file as rollbox needs it. One that cannot be edited safely is refused."""
    # The console goes first: if the power fails in between, no boot messages reach the printer.
    return {
        CMDLINE: cmdline_txt.installed(_read(machine, CMDLINE)),
        CONFIG: config_txt.installed(_read(machine, CONFIG)),
    }


def install(machine: Machine, texts: dict[str, str]) -> bool:
    """Write the edited boot files and the samples, and return whether the Pi must start again."""
    changed = [name for name, text in texts.items() if text != machine.read(name)]
    for name in changed:
        if machine.read(name + COPY) is None:
            machine.write(name + COPY, _read(machine, name))
        machine.write(name, texts[name])
    for sample in SAMPLES:
        if machine.read(f"{FOLDER}/{sample.name}") is None:
            machine.write(f"{FOLDER}/{sample.name}", sample.read_text())
    return bool(changed)


def undo(machine: Machine) -> None:
    """Leave each boot file as it would be had rollbox never been installed."""
    config, cmdline = _read(machine, CONFIG), _read(machine, CMDLINE)
    old_config, old_cmdline = machine.read(CONFIG + COPY), machine.read(CMDLINE + COPY)
    # A file that nobody has edited since goes back byte for byte.
    if old_config is not None and config == config_txt.installed(old_config):
        config = old_config
    if old_cmdline is not None:
        untouched = cmdline == cmdline_txt.installed(old_cmdline)
        cmdline = old_cmdline if untouched else cmdline_txt.undone(cmdline, old_cmdline)
    for name, text in {CONFIG: config_txt.undone(config), CMDLINE: cmdline}.items():
        machine.write(name, text)
        machine.remove(name + COPY)
    for sample in SAMPLES:
        if machine.read(f"{FOLDER}/{sample.name}") == sample.read_text():
            machine.remove(f"{FOLDER}/{sample.name}")
    machine.remove_if_empty(FOLDER)


def _read(machine: Machine, name: str) -> str:
    """A boot file's text. A machine that lacks the file is refused."""
    text = machine.read(name)
    if text is None:
        raise InstallError(
            f"There is no {machine.path(name)}. The installer is for Raspberry Pi OS Bookworm or Trixie; "
            "on another computer, try `make sim`"
        )
    return text
