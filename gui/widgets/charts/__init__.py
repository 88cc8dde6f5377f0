"""Painting a `Figure` as a chart."""
