"""Questions on the topic of the `networks` assignment."""
