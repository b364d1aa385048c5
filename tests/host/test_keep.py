"""An offer to keep a correction, on the real client."""

import subprocess
import time

import pytest

from tests.host.realhost import tool

RULE = "Use pnpm here, never npm."
OFFER = [tool("Bash", command=f"adam keep '{RULE}'"), "Done."]


def statuses(adam):
    return [each["status"] for each in adam("list", "--json").json["proposals"]]


@pytest.mark.parametrize("mode", ["default", "acceptEdits", "plan", "auto", "bypassPermissions"])
def test_one_prompt_shows_the_words_and_yes_puts_them_in_force(installed, adam, mode):
    installed.env["IS_SANDBOX"] = "1"  # Or the client refuses bypassPermissions to root.
    run = installed.run(["No, pnpm", "Go on"], OFFER, ["--permission-mode", mode], answer=lambda _: True)
    [prompt] = run.prompts
    assert f"in shop? “{RULE}”" in prompt["decision_reason"]
    assert statuses(adam) == ["active"]
    assert "then run `adam keep" in str(run.requests[0])
    assert f"- {RULE}" in str(run.requests[-1])


def test_with_nobody_to_ask_it_joins_the_queue(installed, adam):
    run = installed.run("No, pnpm", OFFER, ["--permission-mode", "dontAsk"])
    assert (run.prompts, statuses(adam)) == ([], ["pending"])


def test_no_is_a_rejection_and_the_offer_is_not_made_again(installed, adam):
    with installed.terminal(OFFER) as terminal:
        terminal.wait("❯")
        terminal.submit("No, pnpm")
        assert RULE in terminal.wait("Keep this for future sessions in shop?")
        time.sleep(2)  # The prompt ignores a key that comes too soon after it.
        terminal.keys("Escape")
        terminal.wait("Interrupted")
    assert statuses(adam) == ["rejected"]
    assert installed.run("No, pnpm", OFFER).prompts == []


def test_no_in_another_front_end_is_a_rejection_too(installed, adam):
    installed.run("No, pnpm", OFFER)
    assert statuses(adam) == ["rejected"]


def test_print_mode_is_no_rejection(installed, adam):
    run = installed.prepare(["-p", "No, pnpm"], OFFER)
    subprocess.run(run.argv, stdin=subprocess.DEVNULL, check=True)
    assert statuses(adam) == ["pending"]


def test_with_hooks_off_claude_cannot_keep_anything(installed, adam):
    installed.env["IS_SANDBOX"] = "1"
    args = ["--permission-mode", "bypassPermissions", "--settings", '{"disableAllHooks": true}']
    installed.run("No, pnpm", [tool("Bash", command=f"adam keep '{RULE}' --yes"), "Done."], args)
    assert statuses(adam) == ["pending"]
