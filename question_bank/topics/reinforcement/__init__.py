"""Questions on the topic of the `reinforcement` assignment."""
