"""Editing the kernel's cmdline.txt, which is one line of words and has no comments."""

import re

from rollbox_install.machine import InstallError

# Raspberry Pi OS starts with the memory controller off, and the unit's MemorySwapMax=0 needs it.
_MEMORY_CONTROLLER = "cgroup_enable=memory"
_UNWANTED = re.compile(
    r"""(console|kgdboc)=(kbd,)?(serial\d|ttyAMA\d+|ttyS\d+|uart|uart8250|pl011)(,.*)?
      | earlycon(=.*)?
      | cgroup_disable=memory""",
    re.VERBOSE,
)


def installed(text: str) -> str:
    """The text with no console on a serial port, and with the memory controller on."""
    words = [word for word in _words(text) if not _unwanted(word)]
    if not any(word.startswith("console=") for word in words):
        # With no console named, the kernel would choose the serial port by itself.
        words.insert(0, "console=tty1")
    if _MEMORY_CONTROLLER not in words:
        # Words after "--" are not for the kernel.
        words.insert(words.index("--") if "--" in words else len(words), _MEMORY_CONTROLLER)
    return _with_words(text, words)


def undone(text: str, original: str) -> str:
    """The text without the changes that were made to `original`, but with any made since."""
    before = _words(original)
    added = set(_words(installed(original))) - set(before)
    words = [word for word in _words(text) if word not in added]
    # The last console named is the main one, so each word goes back where it was.
    for index, word in enumerate(before):
        if _unwanted(word) and word not in words:
            words.insert(index, word)
    return _with_words(text, words)


def _unwanted(word: str) -> bool:
    return bool(_UNWANTED.fullmatch(word.replace('"', "")))


def _words(text: str) -> list[str]:
    if not text.strip() or "\n" in text.rstrip():
        raise InstallError("cmdline.txt must be exactly one line. Mend it and try again")
    return re.findall(r'(?:"[^"]*"|\S)+', text, re.ASCII)


def _with_words(text: str, words: list[str]) -> str:
    """The text with these words in place of its own. If they are the same, its spacing is kept too."""
    if words == _words(text):
        return text
    line_end = text[len(text.rstrip()) :]
    return " ".join(words) + line_end
