"""The files around the one being checked: modules loaded on demand, importers and locked versions."""
