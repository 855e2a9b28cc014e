"""The mark scheme of `clustering`."""
