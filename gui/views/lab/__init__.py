"""The Rules lab view."""
