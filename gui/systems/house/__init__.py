"""A house rule on the table, and its editor."""
