"""QEMU's Pi 3B with a panel, a screen and a printer. The last two are the simulator's own."""

import re
import select
import socket
import subprocess
import time
from contextlib import suppress

from firmware_py.sim.script import parse_keys
from hw.gpio import Pins
from hw.keys import BUTTONS, Key
from hw.oled import BAND, BLANK, COLUMN_RANGE, DISPLAY_ON
from hw.virtual.oled import PIXELS, VirtualOled
from hw.virtual.printer import VirtualPrinter

PATIENCE_SECONDS = 600  # Only a failing test waits this long.

_PINS, _GROUND = Pins(), 28
_SWITCHES = {Key(key): (_PINS.rows[n // 3], _PINS.columns[n % 3]) for n, key in enumerate("123456789*0#")}
_SWITCHES |= {key: (getattr(_PINS, key.name.lower()), _GROUND) for key in BUTTONS}
_KERNEL_LINE = re.compile(rb"\[ *(\d+\.\d{6})\] ([^\n]*?)\r?\n")
_ANSWER = re.compile(rb"@start\r?\n(.*?)@done (\d+)\r?\n", re.DOTALL)


class EmulatedPi:
    """It runs from the moment that it is made. Its wires are read only while a method is waiting."""

    def __init__(self, arguments, card):
        self.glass = VirtualOled()
        # This model lets the box print at the rated speed with no self-test.
        self.printer = VirtualPrinter(time.monotonic, model="csn-a2-2.68")
        self._port = self.printer.connect()
        self.beeps = 0
        self.uptime = 0.0  # by the kernel's clock, when it last wrote to its console
        self.first_pixels_at = self.first_screen_at = self.drawn_at = None
        self.signs = []  # each picture that the card showed by itself, with no help from the box
        self._box_draws = False
        self.log = []  # the kernel's other lines
        self._said = b""  # by the shell and the box
        ours, theirs = zip(*(socket.socketpair() for _ in range(3)), strict=True)
        self._serial, self._console, self._monitor = self._wires = list(ours)
        command = ["qemu-system-aarch64", "-M", "raspi3b", "-display", "none", "-nic", "none", "-no-reboot"]
        for number, (end, use) in enumerate(zip(theirs, ("-serial", "-serial", "-monitor"), strict=True)):
            command += ["-chardev", f"socket,id=wire{number},fd={end.fileno()}", use, f"chardev:wire{number}"]
        # The computer's own disk need not be synced: what QEMU has written outlives QEMU.
        command += ["-drive", f"file={card},format=raw,if=sd,cache=unsafe", *arguments]
        self.process = subprocess.Popen(command, pass_fds=[end.fileno() for end in theirs])
        for end in theirs:
            end.close()

    @property
    def paper(self):
        return [line.text for line in self.printer.paper]

    @property
    def console(self):
        return "\n".join([*self.log, self._said.decode(errors="replace")])

    def wait(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if not self._wires or time.monotonic() > deadline or b"Traceback" in self._said:
                self.run_for(1)
                told = "\n".join([*self.log[-40:], self._said.decode(errors="replace"), *self.paper[-30:]])
                raise AssertionError(f"The Pi never got as far as {what}:\n{told}")
            self._listen()

    def run_for(self, seconds):
        until = time.monotonic() + seconds
        while self._wires and time.monotonic() < until:
            self._listen()

    def start(self):
        self.wait(lambda: self.first_screen_at, "its first screen")
        self.shell("settle")
        return self

    def shell(self, line):
        """Run a line in the test's shell, and return what it wrote."""
        self._console.sendall(f"{line}\n".encode())
        self.wait(lambda: _ANSWER.search(self._said), f"the end of `{line}`")
        before, output, status, self._said = _ANSWER.split(self._said, maxsplit=1)
        self.log += before.decode(errors="replace").splitlines()
        assert status == b"0", f"`{line}` failed: {output.decode(errors='replace')}"
        return output.decode().replace("\r", "").strip()

    def on_card(self, line):
        """Run a line as root in the card's own system."""
        assert "'" not in line
        return self.shell(f"on_card '{line}'")

    def touch(self, key):
        """Start to press a key, and wait for nothing."""
        self._console.sendall(b"!echo %d %d >/proc/vpanel\n" % _SWITCHES[key])

    def tap(self, key):
        """Returns as the key clicks, while the box is still dealing with it."""
        beeps = self.beeps
        self.touch(key)
        self.wait(lambda: self.beeps > beeps, f"hearing {key}")

    def press(self, script):
        for key in parse_keys(script):
            self.tap(key)
            self.shell("settle")

    def wait_for_paper(self):
        """Until the last slip has been fed out, and nothing has followed it."""
        lines = None
        while lines != len(self.paper):
            self.wait(lambda: self.paper[-2:] == ["", ""], "the end of a slip")
            lines = len(self.paper)
            self.shell("sleep 2")

    def wait_for_growth(self):
        self.on_card("systemctl is-system-running --wait; while pidof grow >/dev/null; do sleep 1; done")

    def put_in(self, stick, *options):
        """With no stick, it is an empty card reader."""
        drive = ["if=none,id=stick", *([f"format=raw,cache=unsafe,file={stick}"] if stick else []), *options]
        self._tell_qemu(f"drive_add 0 {','.join(drive)}")
        # It takes the one port, as on a Zero. QEMU would add a hub, whose interrupts swamp a slow emulator.
        self._tell_qemu("device_add usb-storage,id=stick,drive=stick,port=1,removable=on")

    def change_card_in_reader(self, card):
        self._tell_qemu(f"change stick {card} raw" if card else "eject -f stick")

    def pull_out(self):
        """The Pi is paused meanwhile, since QEMU aborts if a device goes while a USB packet is in flight."""
        for line in ("stop", "device_del stick", "cont"):
            self._tell_qemu(line)

    def power_off(self):
        """From the menu, which waits for the last slip."""
        self.press("# 0 8")
        self.tap(Key.PUSH)
        self.wait_until_off()
        assert self.log[-1].endswith("reboot: Power down")

    def wait_until_off(self):
        self.wait(lambda: not self._wires, "powering off")
        self.process.wait()

    def unplug(self):
        """A true power cut: whatever the Pi had not written to its card is gone."""
        self.process.kill()
        self.wait_until_off()

    def _tell_qemu(self, line):
        self._monitor.sendall(f"{line}\n".encode())

    def _listen(self):
        for wire in select.select(self._wires, [], [], 0.005)[0]:
            received = b""
            with suppress(ConnectionError):
                received = wire.recv(65536)
            if not received:
                self._wires.remove(wire)
                wire.close()
            elif wire is self._serial:
                self._port.write(received)
            elif wire is self._console:
                # The kernel's lines come whole, but may come in the middle of the shell's.
                self._said = _KERNEL_LINE.sub(self._take_kernel_line, self._said + received)
        # Reading the printer's port also brings its paper up to date.
        if answer := self._port.read(64):
            with suppress(OSError):  # The Pi may have gone.
                self._serial.sendall(answer)

    def _take_kernel_line(self, line):
        self.uptime, text = float(line[1]), line[2].decode(errors="replace")
        if text == "@beep":
            self.beeps += 1
        elif text.startswith("@i2c "):
            control, *payload = bytes.fromhex(text.removeprefix("@i2c "))
            self.glass.write_i2c_block_data(0x3C, control, payload)
            self.drawn_at = self.uptime
            if control == 0 and payload[0] in (COLUMN_RANGE, BAND):  # The box uses one, and a sign the other.
                self._box_draws = payload[0] == COLUMN_RANGE
            if self._box_draws and control == PIXELS and any(payload):
                self.first_screen_at = self.first_screen_at or self.uptime
            elif not self._box_draws and payload == [DISPLAY_ON]:
                self.signs.append(self.glass.frame)
            if self.glass.frame != BLANK:
                self.first_pixels_at = self.first_pixels_at or self.uptime
        else:
            self.log.append(f"{self.uptime:.2f} {text}")
            if text.startswith("Kernel panic"):
                self.process.kill()
        return b""
