"""The mark scheme of `explanation`."""
