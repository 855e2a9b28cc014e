"""Questions on the topic of the `probability` assignment."""
