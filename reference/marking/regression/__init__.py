"""The mark scheme of `regression`."""
