"""What is typed in the command bar, read as an action."""
