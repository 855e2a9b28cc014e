"""The mark scheme of `mixtures`."""
