"""Questions on the topic of the `ensembles` assignment."""
