"""What hooks say back to Claude Code."""
