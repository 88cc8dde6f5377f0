"""What is made ready before play: the bestiary and encounters."""
