"""Telling systemd that the box is ready, alive or stopping."""

import os
from contextlib import suppress
from pathlib import Path


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        import socket

        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)


def leave_note(name: str, line: str) -> None:
    """In the service's own folder, which is in memory and goes when the service stops."""
    if folder := os.environ.get("RUNTIME_DIRECTORY"):
        Path(folder, name).write_text(f"{line}\n")


def watchdog_seconds() -> float:
    """How often to say so: half the time that systemd allows."""
    return float(os.environ.get("WATCHDOG_USEC") or "inf") / 2e6


def keep_alive() -> None:
    """Long work may come before the box is ready, when the start's time limit applies, or after."""
    notify("WATCHDOG=1\nEXTEND_TIMEOUT_USEC=60000000")
