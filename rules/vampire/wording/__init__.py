"""What the screen and the slip say in Vampire."""
