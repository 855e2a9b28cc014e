"""What a question is made of."""
