"""InfoWar. docs/play/infowar.md lists our rulings and sources."""
