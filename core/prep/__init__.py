"""What is made ready before play: the bestiary, encounter files, imports and the sample."""
