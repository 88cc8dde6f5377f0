"""The Qt window: views of a campaign, holding no game state."""
