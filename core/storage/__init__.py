"""All that is kept on disk: campaign files, their history, backups, exports and preferences."""
