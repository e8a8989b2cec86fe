"""`Memory` has moved to `firmware_py.memory`."""

from firmware_py.memory import Memory as Memory
