"""Questions on the topic of the `mixtures` assignment."""
