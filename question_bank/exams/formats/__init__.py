"""One module for each format. Each has `export(manifest)`, and reads nothing but the manifest."""
