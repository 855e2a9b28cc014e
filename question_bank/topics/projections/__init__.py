"""Questions on the topic of the `projections` assignment."""
