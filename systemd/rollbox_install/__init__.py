"""The installer. It runs before anything is installed, so it uses no library but the standard one.

The folder above is not a package, and must not become one: it would hide Debian's `systemd` module.
"""
