"""What students meet: the pytest plugin, the check cell and the handout that holds them."""
