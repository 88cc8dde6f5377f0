"""The live charts."""
