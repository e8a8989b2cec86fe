"""Telling systemd that the box is ready, alive or stopping."""

import os
from contextlib import suppress
from pathlib import Path


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        import socket

        if address.startswith("@"):
            address = "\0" + address[1:]  # systemd spells the name of an abstract socket with an @.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), address)


def leave_note(name: str, line: str) -> None:
    """Write a line for the card's scripts in the service's own folder, which goes when the service stops."""
    if folder := os.environ.get("RUNTIME_DIRECTORY"):
        Path(folder, name).write_text(f"{line}\n")


def watchdog_seconds() -> float:
    """How often to tell the watchdog that the box is alive: half the time that systemd allows."""
    return float(os.environ.get("WATCHDOG_USEC") or "inf") / 2e6


def keep_alive() -> None:
    """Ask systemd for more time. Long work may come under the start's time limit, or under the watchdog's."""
    notify("WATCHDOG=1\nEXTEND_TIMEOUT_USEC=60000000")
