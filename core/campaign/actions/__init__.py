"""Everything that can change a campaign."""
