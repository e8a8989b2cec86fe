"""A stand-in Pi: boot files, the firmware's way of reading them, and the commands the installer runs."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from rollbox_install.machine import Machine

CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=5e3da3da-02 rootfstype=ext4 rootwait\n"
BOOKWORM = """\
# Optional interfaces
#dtparam=i2c_arm=on
dtparam=audio=on
auto_initramfs=1
dtoverlay=vc4-kms-v3d
arm_64bit=1

[cm4]
otg_mode=1

[all]
"""
TRIXIE = BOOKWORM.replace("[all]", "[cm5]\ndtoverlay=dwc2,dr_mode=host\n\n[all]")

# The config.txt filters that each model obeys.
MODELS = {
    "Zero 2 W": {"pi0", "pi0w", "pi02"},
    "3": {"pi3"},
    "3+": {"pi3", "pi3+"},
    "4": {"pi4"},
    "5": {"pi5"},
}


def as_booted(config, model):
    """The settings and the overlays that a model takes from config.txt. A later value wins."""
    settings, overlays = {}, []
    model_matches = others_match = True
    for raw in config.splitlines():
        line = raw.partition("#")[0].strip()
        key, _, value = line.partition("=")
        if line == "[all]":
            model_matches = others_match = True
        elif line.startswith(("[pi", "[cm")):
            model_matches = line[1:-1] in MODELS[model]
        elif line.startswith("["):
            others_match = False
        elif not (line and model_matches and others_match):
            continue
        elif key == "dtoverlay":
            overlays.append(value.split(",")[0])
        elif key == "dtparam":
            settings.update(part.partition("=")[::2] for part in value.split(","))
        else:
            settings[key] = value
    return settings, overlays


def make_root(root, config=BOOKWORM, cmdline=CMDLINE):
    for folder in ("boot/firmware", "etc/systemd/system", "usr/local/bin"):
        (root / folder).mkdir(parents=True)
    (root / "boot/firmware/config.txt").write_bytes(config.encode())
    (root / "boot/firmware/cmdline.txt").write_bytes(cmdline.encode())
    (root / "etc/passwd").write_text("root:x:0:0::/root:/bin/bash\n")
    return root


def snapshot(root):
    """Every file and link under a folder."""
    return {
        str(path.relative_to(root)): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


@dataclass
class FakePi(Machine):
    """Real files in a scratch folder. No command is run: each is noted, and its effect is acted out."""

    booted: bool = True
    running: bool = False
    lgpio_works: bool = True
    wheel_works: bool = True
    fail_once: str = ""
    commands: list = field(default_factory=list)

    @property
    def live(self):
        return self.booted

    def ran(self, text):
        return [command for command in self.commands if text in command]

    def _execute(self, words, *, capture=False):
        self.commands.append(" ".join(words))
        if self.fail_once and self.fail_once in self.commands[-1]:
            self.fail_once = ""
            return subprocess.CompletedProcess(words, 1, "", "Traceback\nit broke\n")
        ok = True
        passwd = self.root / "etc/passwd"
        match words:
            case ["systemctl", "is-active", _]:
                ok = self.running
            case ["systemd-sysusers", _]:
                passwd.write_text(passwd.read_text() + "rollbox:x:999:999::/:/usr/sbin/nologin\n")
            case ["userdel", _]:
                passwd.write_text(passwd.read_text().partition("rollbox:")[0])
            case [_, "-m", "venv", *_, venv]:
                Path(venv, "bin").mkdir(parents=True)
            case [_, "-m", "pip", *_, wheel] if "lgpio" in wheel:
                self.lgpio_works = self.wheel_works
            case [python, "-m", "pip", *_, source]:
                Path(python).with_name("rollbox").write_text(Path(source, "firmware_py/cli.py").read_text())
            case [_, "-I", "-c", _]:
                ok = self.lgpio_works
        return subprocess.CompletedProcess(words, 0 if ok else 1, "", "" if ok else "ImportError\n")
