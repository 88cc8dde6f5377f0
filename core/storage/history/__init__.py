"""Steps, what they changed, and the file that keeps them."""
