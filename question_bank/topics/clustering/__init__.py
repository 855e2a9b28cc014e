"""Questions on the topic of the `clustering` assignment."""
