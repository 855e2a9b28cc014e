"""The mark scheme of `svm`."""
