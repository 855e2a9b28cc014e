"""The mark scheme of `networks`."""
