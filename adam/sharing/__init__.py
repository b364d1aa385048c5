"""Lessons that leave this machine, and lessons that come to it."""
