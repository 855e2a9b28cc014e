"""Questions on the topic of the `experts` assignment."""
