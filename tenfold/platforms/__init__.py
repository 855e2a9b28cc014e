"""Learning platforms: their downloads of hand-ins, and their tables of grades."""

FLAG_LATENESS = ("canvas", "ilias")  # They give no times, but say who was late.
