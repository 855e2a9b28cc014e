"""The mark scheme of `projections`."""
