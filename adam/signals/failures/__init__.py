"""Why a call failed, and what made the next one work."""
