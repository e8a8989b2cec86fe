"""Saving a campaign to a USB stick, and loading one from it. docs/stick.md describes the files."""
