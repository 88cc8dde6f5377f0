"""What any program needs: typed records, refusals, validation, text files and turns of phrase."""
