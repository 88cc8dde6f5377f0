"""The questions that the window asks about a campaign, and the worker process that answers them."""
