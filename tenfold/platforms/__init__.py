"""Learning platforms: their downloads of hand-ins, and their tables of grades."""
