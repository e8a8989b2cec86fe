"""Saving a campaign to a USB stick, and loading one from it. docs/gm/stick.md describes the files."""
