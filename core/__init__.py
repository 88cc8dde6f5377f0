"""The rules, the odds and the campaign's storage. Nothing here imports Qt."""
