"""Forms that open in the middle of the Table view, never in a dialog."""
