"""Death Tokens: wounds as beads, a death table and eight add-ons."""
