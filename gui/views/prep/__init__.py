"""The Prep view: encounters, the bestiary and imports."""
