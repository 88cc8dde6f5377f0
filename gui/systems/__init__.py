"""How each harm system looks: its card, its buttons, its sheet fields and its options."""
