"""The mark scheme of `probabilistic_regression`."""
