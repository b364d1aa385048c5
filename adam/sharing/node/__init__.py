"""Taking over the proposals of claude-adam (Node)."""
