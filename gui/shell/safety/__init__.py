"""Keeping a campaign safe: its lock and backups, a file that fails, and faults."""
