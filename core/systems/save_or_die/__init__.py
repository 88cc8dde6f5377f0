"""Save or Die!: one save against death, which also picks the injury."""
