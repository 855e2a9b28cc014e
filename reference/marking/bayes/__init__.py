"""The mark scheme of `bayes`."""
