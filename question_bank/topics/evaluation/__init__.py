"""Questions on the topic of the `evaluation` assignment."""
