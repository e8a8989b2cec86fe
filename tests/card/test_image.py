"""What is on the card, and what QEMU cannot show: each model's device tree and drivers."""

import gzip
import re
from fnmatch import fnmatch
from importlib.metadata import distributions
from pathlib import Path

import pytest
from rollbox_card.host import run

from tests.card import BUILD, disks
from tests.card.firmware import MODELS, configuration, files_loaded, seconds_for_kernel
from tests.systemd import REPO

ALTERNATE_0, INPUT = 4, 0  # A pin's functions, as device trees number them.


@pytest.fixture(scope="module")
def system(workshop, tmp_path_factory):
    return disks.copy_system(workshop.image, tmp_path_factory.mktemp("card") / "system")


class Tree:
    def __init__(self, file):
        self._file = file
        paths = run("fdtget", "-p", file, "/__symbols__").split()
        self.labels = {label: self.text("/__symbols__", label) for label in paths}
        self._by_handle = {self.numbers(node, "phandle")[0]: node for node in self.labels.values()}

    def text(self, node, name):
        return run("fdtget", "-t", "s", "-d", "", self._file, node, name).strip()

    def numbers(self, node, name):
        return [int(word) for word in run("fdtget", "-t", "u", "-d", "", self._file, node, name).split()]

    def on(self, node):
        return self.text(node, "status") != "disabled"

    def pins(self, node):
        """Each pin that the device takes, and the function that it is given."""
        groups = [self._by_handle[handle] for handle in self.numbers(node, "pinctrl-0")]
        return {
            pin: self.numbers(g, "brcm,function")[0] for g in groups for pin in self.numbers(g, "brcm,pins")
        }

    def chips_behind(self, node):
        """The `compatible` names of a device, and of all that must be running before it can."""
        names = set(self.text(node, "compatible").split())
        for name in run("fdtget", "-p", self._file, node).split():
            if re.fullmatch(r"clocks|dmas|phys|resets|power-domains|gpios?|.*-supply", name):
                supplier = self._by_handle[self.numbers(node, name)[0]]
                names |= self.chips_behind(supplier) if supplier != node else set()
        return names


@pytest.fixture(scope="module", params=MODELS)
def model(request):
    return request.param


@pytest.fixture(scope="module")
def tree(workshop, model):
    return Tree(workshop.boot / configuration(workshop.boot, model)["device_tree"])


def test_each_model_is_given_its_own_tree_and_a_steady_clock(workshop, model, tree):
    assert tree.text("/", "model") == f"Raspberry Pi {model}"
    settings = configuration(workshop.boot, model)
    assert settings["core_freq"] == settings["core_freq_min"]
    assert all(file.exists() for file in files_loaded(workshop.boot, model))
    assert "disable_splash" not in settings


def test_the_firmware_admits_the_newest_pi_4(workshop):
    """The board's loader refuses firmware that lacks one of its bits. April 2024's has only 0x1fff."""
    dump = run("readelf", "--hex-dump=.text.firmware_rev", workshop.boot / "start4.elf")
    first_word = re.search(r"0x\w+ (\w{8})", dump)[1]
    assert int.from_bytes(bytes.fromhex(first_word), "little") & 0x3FFF == 0x3FFF


def test_the_kernel_is_in_whichever_form_the_firmware_starts_sooner(workshop):
    content = (workshop.boot / configuration(workshop.boot, "Zero 2 W")["kernel"]).read_bytes()
    assert content[56:60] == b"ARM\x64", "It is not a plain ARM64 image"
    assert seconds_for_kernel(content) < seconds_for_kernel(gzip.compress(content, 6))


def test_the_boot_partition_is_fat32(workshop):
    with workshop.image.open("rb") as image:
        assert image.read(disks.SECTOR)[450] == 0x0C
        image.seek(disks.partitions(workshop.image)[disks.BOOT][0])
        first = image.read(disks.SECTOR)
    sectors, per_cluster = int.from_bytes(first[32:36], "little"), first[13]
    # What a FAT is depends on its number of clusters, whatever it calls itself.
    assert first[82:87] == b"FAT32" and sectors * 0.99 / per_cluster > 65525


def test_the_green_light_has_a_heartbeat(tree):
    assert tree.on(tree.labels["leds"]) and tree.on(tree.labels["led_act"])
    assert tree.text(tree.labels["led_act"], "linux,default-trigger") == "heartbeat"


def test_the_headers_serial_port_is_ttyama0_and_has_no_console(workshop, tree):
    uart = tree.text("/aliases", "serial0")
    assert tree.on(uart)
    assert "arm,pl011" in tree.text(uart, "compatible")
    assert tree.pins(uart) == {14: ALTERNATE_0, 15: ALTERNATE_0}
    assert tree.pins(tree.labels["gpio"]) == dict.fromkeys((30, 31, 32, 33), INPUT)  # Bluetooth's
    assert not tree.on(f"{uart}/bluetooth")
    assert re.findall(r"console=\S+", (workshop.boot / "cmdline.txt").read_text()) == ["console=tty1"]


def test_the_headers_i2c_is_bus_1_at_400_khz(tree):
    bus = tree.text("/aliases", "i2c1")
    assert tree.on(bus)
    assert tree.pins(bus) == {2: ALTERNATE_0, 3: ALTERNATE_0}
    assert tree.numbers(bus, "clock-frequency") == [400_000]


def test_no_other_device_takes_a_pin_of_the_header(tree):
    owners = {
        label for label, node in tree.labels.items() if tree.on(node) and {*tree.pins(node)} & {*range(2, 28)}
    }
    assert owners == {"uart0", "i2c1"}


def test_every_driver_that_the_model_needs_is_there_in_time(workshop, system, model, tree):
    [aliases] = BUILD.glob("card/cache/kernel-*/usr/lib/modules/*/modules.alias")
    offered = re.findall(r"^alias (of:\S+) (\S+)", aliases.read_text(), re.MULTILINE)

    def needed(*nodes):
        """Debian's modules for these devices. A driver that is built into the kernel needs none."""
        chips = {chip for node in nodes for chip in tree.chips_behind(node)}
        return {name for alias, name in offered for chip in chips if fnmatch(f"of:NxTxC{chip}", alias)}

    def names(text):
        return {name.replace("-", "_") for name in re.findall(r"[\w-]+", text)}

    listing = run("cpio", "--list", "--file", workshop.boot / "initrd.img")
    early = names(" ".join(re.findall(r"modules/\w+/\d+-(\S+)\.ko", listing)))
    slot = tree.labels["emmc2" if "4" in model else "sdhost"]
    assert tree.on(slot)
    assert set() < needed(slot, tree.labels["i2c1"], tree.labels["leds"]) <= early

    scripts = [system / "usr/lib/rollbox/prepare", system / "etc/systemd/system/rollbox-usb.service"]
    text = "".join(path.read_text() for path in scripts)
    loaded = names(" ".join(re.findall(r"modprobe -a ([\w -]*)", text)))
    assert loaded <= names(" ".join(path.stem for path in system.rglob("*.ko")))
    usb = f"{tree.labels['pcie0']}/pci@0,0/usb@0,0" if "4" in model else tree.labels["usb"]
    random = "/soc/rng@7e104000"
    assert set() < needed(usb, random, tree.labels["pm"]) <= loaded | early


def test_every_package_is_listed_with_its_version_licence_and_source(workshop, system):
    lines = (workshop.boot / "packages.txt").read_text().splitlines()
    rows = {row[0]: row[1:] for line in lines if len(row := line.split("\t")) == 4}
    wheels = [each.name for each in distributions(path=[str(system / "usr/lib/python3/dist-packages")])]
    [kernel] = (f"linux-image-{path.name}" for path in (system / "usr/lib/modules").iterdir())
    assert set(rows) == {kernel, "raspi-firmware", *wheels, *(p.name for p in system.glob("usr/share/doc/*"))}
    for name, (version, licence, sources) in rows.items():
        assert re.match(r"\d", version) and licence and re.fullmatch(r"(\S+=\d\S* ?)+", sources), name
        # The Unlicense asks for no notice.
        assert licence == "Unlicense" or (workshop.boot / f"licences/{name}.txt").stat().st_size, name
    assert " glibc=" in rows["busybox-static"][2] and " linux=" in rows[kernel][2]


def test_nobody_can_log_in(system):
    assert not [*system.glob("etc/*shadow*"), *system.rglob("*getty*"), *system.rglob("*ssh*")]
    shells = {line.rpartition(":")[2] for line in (system / "etc/passwd").read_text().splitlines()}
    assert shells == {"/usr/sbin/nologin"}
    assert not [path for path in system.rglob("*.ko") if "/net/" in str(path.relative_to(system))]


def test_there_is_no_key_address_or_test_module_and_no_trace_of_this_computer(workshop, system):
    names = r"resolv\.conf|hosts|sources\.list.*|apt\.conf.*|pip\.conf|direct_url\.json|.*\.(log|pem|key|gpg)"
    texts = [rb"-----BEGIN [A-Z ]*PRIVATE KEY-----\s", rb"vpanel", rb"(deb|security|snapshot)\.debian\.org"]
    texts += [rb"pypi\.org/simple", rb"pythonhosted\.org/packages", re.escape(bytes(REPO))]
    servers = re.findall(rb"^nameserver\s+(\S+)", Path("/etc/resolv.conf").read_bytes(), re.MULTILINE)
    texts += [rb"nameserver\s+" + re.escape(server) for server in servers]
    files = [path for root in (system, workshop.boot) for path in root.rglob("*") if not path.is_symlink()]
    assert not [path for path in files if re.fullmatch(names, path.name)]
    for path in filter(Path.is_file, files):
        content = path.read_bytes()
        assert not [text for text in texts if re.search(text, content)], path
    assert (system / "etc/hostname").read_text() == "rollbox\n"
    assert (system / "etc/machine-id").read_text() == ""
    start = disks.partitions(workshop.image)[disks.DATA][0]
    listing = run("debugfs", "-R", "ls -p /", f"{workshop.image}?offset={start}")
    assert {line.split("/")[5] for line in listing.split()} == {".", "..", "lost+found"}


def test_the_service_is_as_confined_on_the_card_as_elsewhere(system):
    report = run("systemd-analyze", "security", "--offline=true", f"--root={system}", "rollbox.service")
    assert float(re.search(r"Overall exposure level for \S+ (\d+\.\d)", report)[1]) <= 3.5
