"""From an import's specifier to a file of the project."""
