"""The mark scheme of `ensembles`."""
