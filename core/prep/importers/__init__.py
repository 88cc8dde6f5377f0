"""Reading other people's stat blocks and tables. Whatever is inferred or left out is said."""
