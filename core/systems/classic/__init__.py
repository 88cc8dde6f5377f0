"""Classic hit points: dead at 0."""
