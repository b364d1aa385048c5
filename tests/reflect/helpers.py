from tests.story import Story


def long_history(project, days_ago=1):
    """Unlike prompts, enough for three packs. Returns their ids."""
    ids = []
    for session in range(8):
        story = Story(project, days_ago=days_ago)
        for number in range(28):
            story.says(" ".join(f"w{session}x{number}y{each}" for each in range(28)))
        ids += story.save().ids
    return ids
