"""The practice page: a local Flask application, rendered on the server."""
