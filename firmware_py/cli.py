"""The `rollbox` command. Each subcommand imports what it needs, so that the box starts quickly."""

from __future__ import annotations

import argparse
import gc
import io
import logging
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from firmware_py.reporting.errors import UserError
from hw.errors import DeviceError

if TYPE_CHECKING:
    from firmware_py.config.setup import Setup

BOX_DATA = Path("/var/lib/rollbox")
STICK = Path("/media/rollbox")
BOOT_FILES = Path("/boot/firmware/rollbox")
_OPTIONS = {
    "data": (Path, "DIR", "the folder that holds the record"),
    "campaign": (str, "NAME", "this campaign, and not the one in use"),
    "table": (Path, "FILE", "the table file"),
    "settings": (Path, "FILE", "the hardware settings"),
    "keys": (str, "KEYS", 'press these keys, as in "1 7 2 1 5 ROLL PUSH", and exit; - reads stdin'),
    "dice": (str, "FACES", "use these faces in order, as in 3,6,2"),
    "screens": (Path, "DIR", "with --keys: save the screen after each key"),
    "stick": (Path, "DIR", "this folder stands in for a USB stick"),
    "printer": (str, "PORT", "print to this serial port"),
    "evening": (str, "N", 'only this evening: its number, or "last"'),
}


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    logging.basicConfig(format="rollbox: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may have a letter that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(arguments.command(arguments))
    except BrokenPipeError:
        # Otherwise Python would complain of the broken pipe again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (UserError, DeviceError, OSError) as error:
        print(f"rollbox: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rollbox", description="A dice box for a role-playing table.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: object, purpose: str, options: str = "") -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=purpose, description=purpose)
        subparser.set_defaults(command=function)
        for option in options.split():
            kind, metavar, words = _OPTIONS[option]
            subparser.add_argument(f"--{option}", type=kind, metavar=metavar, help=words)
        return subparser

    on_a_pi = {"data": BOX_DATA, "table": _boot_file("table.toml"), "settings": _boot_file("hardware.toml")}
    run = command("run", _run, "run the box on a Raspberry Pi", "data table settings")
    run.set_defaults(stick=STICK, **on_a_pi)
    sim_options = "data table settings keys dice screens stick printer"
    command("sim", _sim, "run the box on virtual devices", sim_options)
    export = command("export", _export, "write out the players' copy of the record", "data campaign evening")
    export.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a record's file, even if damaged")
    export.add_argument("--format", choices=("jsonl", "csv", "text", "html"), default="jsonl")
    export.add_argument("--gm", action="store_true", help="with the GM's secrets, as a backup needs")
    verify = command("verify", _verify, "check the record, or an export of it", "data campaign")
    verify.add_argument("file", nargs="?", type=Path, metavar="FILE", help="an export, or a record's file")
    check = command("check", _check, "read a table file, and print it as understood")
    check.add_argument("file", type=Path, metavar="FILE")
    selftest = command("selftest", _selftest, "try every key, the screen and the printer", "table settings")
    selftest.set_defaults(stick=None, **on_a_pi)
    return parser


def _boot_file(name: str) -> Path | None:
    """The path of a file in the box's folder on the boot partition, if the file is there."""
    return BOOT_FILES / name if os.path.lexists(BOOT_FILES / name) else None


def _setup(arguments: argparse.Namespace, **parts: Any) -> Setup:
    """The set-up that the arguments give. Bad settings never stop the box: it says so, and runs on."""
    from firmware_py.config.settings import SettingsStore
    from firmware_py.config.setup import Setup

    # The paths are made absolute, because importing lgpio can change the working directory.
    data = arguments.data.absolute()
    table = arguments.table.absolute() if arguments.table else None
    store = SettingsStore(arguments.settings, data)
    return Setup(data, table, stick=arguments.stick, settings_store=store, **parts)


def _run(arguments: argparse.Namespace) -> int:
    gc.disable()  # Starting makes many objects and no garbage. Collection resumes at the first screen.
    try:
        from firmware_py.pi.notify import keep_alive
        from firmware_py.pi.run import run, today

        setup = _setup(arguments, today=today, keep_alive=keep_alive)
        return run(setup, setup.settings_store.settings)
    finally:
        gc.unfreeze()
        gc.enable()


def _sim_data() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "rollbox-sim"


def _sim(arguments: argparse.Namespace) -> int:
    from tempfile import TemporaryDirectory

    from firmware_py.dice.dealer import Dealer
    from firmware_py.sim import script
    from firmware_py.sim.rig import Rig

    dealer = Dealer(None if arguments.dice is None else script.parse_faces(arguments.dice))
    if arguments.keys is None:
        if arguments.screens:
            raise UserError("--screens needs --keys")
        from firmware_py.sim.terminal import open_simulator

        arguments.data = arguments.data or _sim_data()
        setup = _setup(arguments)
        return open_simulator(setup, dealer, setup.settings_store.settings, arguments.printer)
    live = arguments.keys == "-"
    keys = script.read_keys(sys.stdin) if live else script.parse_keys(arguments.keys)
    with ExitStack() as stack:
        # With no --data a script gets a new box, so that it plays the same every time.
        if not arguments.data:
            arguments.data = Path(stack.enter_context(TemporaryDirectory(prefix="rollbox-")))
        setup = _setup(arguments)
        settings = setup.settings_store.settings
        port = arguments.printer
        rig = Rig(setup, dealer, settings, port=port, on_line=lambda line: print(line.text, flush=True))
        stack.callback(rig.close)
        script.press_keys(rig, keys, arguments.screens, live=live, wait_for_paper=live and not port)
    return 0


def _record_file(arguments: argparse.Namespace) -> Path:
    """The record that the arguments mean: a file that they name, or else a campaign's in a box's folder."""
    from firmware_py.campaign.shelf import Shelf
    from firmware_py.record.reader import FILE_NAME

    path: Path | None = arguments.file or arguments.data
    # A path that is not there is taken for a file if it was given as FILE, and for a folder if as --data.
    if path and not path.is_dir() and (arguments.file or path.exists()):
        if arguments.campaign:
            raise UserError("A file holds one campaign. --campaign goes with a box's folder")
        return path
    if not (path or BOX_DATA.exists()):
        raise UserError(
            f"There is no box's record in {BOX_DATA}. For the simulator's, add --data {_sim_data()}"
        )
    return Shelf(path or BOX_DATA).folder_of(arguments.campaign) / FILE_NAME


def _export(arguments: argparse.Namespace) -> int:
    from firmware_py.export.formats import pieces
    from firmware_py.record.mend import readable

    with readable(_record_file(arguments)) as reader:
        sys.stdout.buffer.writelines(pieces(reader, arguments.format, arguments.evening, gm=arguments.gm))
    sys.stdout.flush()
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    from firmware_py.verify import verify_file

    verdict = verify_file(_record_file(arguments))
    print(verdict.report)
    return 0 if verdict.sound else 1


def _check(arguments: argparse.Namespace) -> int:
    from firmware_py.config import table_file, table_in_words

    try:
        file = table_file.parse_table(table_file.read_table_text(arguments.file))
    except UserError as error:
        raise UserError(f"{arguments.file}: {error}") from error
    print("\n".join(table_in_words.describe(file)))
    return 0


def _selftest(arguments: argparse.Namespace) -> int:
    from firmware_py.pi.selftest import selftest

    setup = _setup(arguments)
    return selftest(setup, setup.settings_store.settings)
