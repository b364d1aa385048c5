"""A session summed up in one row."""
