"""One package or module for each thing that a GM looks at."""
