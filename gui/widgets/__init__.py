"""Parts that know nothing of any one view."""
