"""The harm systems, one package each. Other code reaches them only through the registry."""
