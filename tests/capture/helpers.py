from adam.capture.respond import offers

# All that a session's start says when nothing is due.
PLAIN_START = {
    "hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": offers.INSTRUCTION}
}
