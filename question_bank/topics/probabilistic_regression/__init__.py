"""Questions on the topic of the `probabilistic_regression` assignment."""
