"""Attack rolls, turns and rounds."""
