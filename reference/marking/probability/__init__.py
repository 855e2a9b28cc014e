"""The mark scheme of `probability`."""
