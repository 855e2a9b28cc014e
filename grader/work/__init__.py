"""A student's work: reading its files, and loading just the code that an exercise needs."""
