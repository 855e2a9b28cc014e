"""Questions on the topic of the `kernels` assignment."""
