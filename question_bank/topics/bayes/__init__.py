"""Questions on the topic of the `bayes` assignment."""
