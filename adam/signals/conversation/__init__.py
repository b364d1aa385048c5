"""What the person said, and what it answered."""
