"""From what the host reports to journal records. Hooks and transcripts share this."""
