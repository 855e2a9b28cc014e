"""Questions on the topic of the `svm` assignment."""
