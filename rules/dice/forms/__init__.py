"""What is typed at the box, and what is written in the table file."""
