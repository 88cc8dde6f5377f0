"""What the views of one open campaign share: the selection, the action runner and the odds client."""
