"""The Log view."""
