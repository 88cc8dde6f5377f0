"""The rules for one creature at a time, and the things that they speak of: sheets, blows, tables, supplies."""
