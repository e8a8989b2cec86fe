"""What the screen and the slip say of a roll."""
