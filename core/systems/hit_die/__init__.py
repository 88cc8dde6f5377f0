"""The Hit Die as a resource, from The Cthulhu Hack."""
