"""What the screen and the slip say about any dice."""
