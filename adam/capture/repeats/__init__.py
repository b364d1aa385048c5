"""Whether the person said the same again. Hooks ask that too, so it needs no library."""
