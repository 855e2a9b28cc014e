"""The mark scheme of `evaluation`."""
