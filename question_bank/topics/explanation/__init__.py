"""Questions on the topic of the `explanation` assignment."""
