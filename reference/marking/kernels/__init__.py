"""The mark scheme of `kernels`."""
