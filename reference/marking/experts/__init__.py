"""The mark scheme of `experts`."""
