"""Running untrusted code: the fork server, its confined children and their deadlines."""
