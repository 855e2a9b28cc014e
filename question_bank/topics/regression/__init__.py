"""Questions on the topic of the `regression` assignment."""
