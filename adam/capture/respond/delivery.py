"""Which lessons speak at a moment, and the record that they did."""

from __future__ import annotations

import os

from adam import clock
from adam.capture import checkout, markers, project, triggers
from adam.capture.codec import Json
from adam.capture.digest import digest
from adam.capture.reach import Reach
from adam.capture.triggers.moment import Moment, TooSlow

HINTS_AT_ONCE = 3
CONTEXT = 9000  # The host turns anything much longer into a file path.


def in_trial_half(seed: str, session: str) -> bool:
    """Whether a lesson on trial is delivered in this session."""
    return int(digest(seed, session), 16) % 2 == 0


class Delivery:
    """One hook's answer, as it is put together."""

    def __init__(self, payload: Json, state: Json) -> None:
        self.payload = payload
        self.state = state
        self.session: str = payload["session_id"]
        self.cwd: str = payload.get("cwd") or os.getcwd()
        start = os.environ.get("CLAUDE_PROJECT_DIR", "")
        self.project = project.of(self.cwd, start) if state["lessons"] or state["undelivered"] else ""
        self.for_model: list[str] = []
        self.for_person: list[str] = []
        self.decision: Json = {}
        self.events: list[Json] = []

    def lessons(self, kind: str) -> list[Json]:
        return [each for each in self.state["lessons"] if each["kind"] == kind]

    def here(self, kind: str) -> list[Json]:
        """Those that apply where the session is."""
        return list(filter(self.applies, self.lessons(kind)))

    def applies(self, lesson: Json) -> bool:
        astray = not project.inside(self.cwd, self.project) and not checkout.around(self.cwd)
        return Reach(lesson).holds(self.project if astray else self.cwd)

    def rules(self) -> None:
        """As a session or a subagent starts. They include memories that belong to another checkout."""
        in_files = self.here("in a file")
        memories = [each for each in in_files if self.project not in each.get("loaded_in", [self.project])]
        for rule in self.lessons("rule"):
            if rule.get("subfolder"):
                markers.release(self.session, self._once(rule))  # After compaction, it is due again.
        self._give_rules(self.here("rule") + memories)
        if self.payload["hook_event_name"] == "SessionStart" and self.state["lessons"]:
            self._remember_rules({})

    def changed_rules(self) -> None:
        """With a prompt: what came into force, changed or was taken back since the session began."""
        before = markers.read(self.session, "rules")
        texts = {each["id"]: each["text"] for each in self.state["lessons"]}
        gone = [id for id in before if texts.get(id) != before[id]]
        new = [each for each in self._standing() if before.get(each["id"]) != each["text"]]
        kept = {id: text for id, text in before.items() if id not in gone}
        if (new or gone) and self._remember_rules(kept):
            self.for_model += [f"The user has withdrawn this rule: {before[id]}" for id in gone]
            self._give_rules(new)

    def _standing(self) -> list[Json]:
        return self.here("rule") + self.here("in a file")

    def _remember_rules(self, earlier: Json) -> bool:
        """Whether it could. If not, a prompt stays silent, or every one would repeat them all."""
        try:
            markers.write(self.session, "rules", earlier | {x["id"]: x["text"] for x in self._standing()})
        except OSError:
            return False
        return True

    def subfolder_rules(self, moment: Moment) -> None:
        """For a session that started elsewhere in the project: with its first call there."""
        rules = [rule for rule in self.lessons("rule") if rule.get("subfolder")]
        self._give_rules([rule for rule in rules if triggers.fires({"tool": "*"}, moment, Reach(rule))])

    def _give_rules(self, rules: list[Json]) -> None:
        lines = []
        for rule in rules:
            subfolder = rule.get("subfolder")
            if (not subfolder or self.claim(self._once(rule))) and self._gives(rule, "rule"):
                lines.append(f"- In {subfolder}/: {rule['text']}" if subfolder else f"- {rule['text']}")
        if lines:
            self.for_model.append("\n".join(["Rules that the user approved for this work:", *lines]))

    def nudges(self) -> None:
        for nudge in self.here("nudge"):
            due = clock.stamp() < nudge["expires"] and self.session not in nudge["not_in"]
            if due and markers.claim(markers.EVERY_SESSION, f"nudge-{nudge['id']}", nudge["showings"]):
                self.for_model.append(nudge["text"])
                self.note(nudge["id"], "nudge")

    def hints(self, moment: Moment, call: str = "") -> None:
        for hint in self.lessons("hint"):
            if sum(event["action"] == "hint" for event in self.events) == HINTS_AT_ONCE:
                return
            try:
                if not triggers.fires(hint["trigger"], moment, Reach(hint)):
                    continue
            except TooSlow:
                continue
            if self.claim(self._once(hint)) and self._gives(hint, "hint", call):
                self.for_model.append(f"Lesson from earlier sessions: {hint['text']}")

    def repeated(self, lesson: Json) -> None:
        """The person has just said it again. A reminder in a trial's other half would spoil the trial."""
        self.note(lesson["id"], "repeat")
        withheld = lesson.get("trial") and not in_trial_half(lesson["trial"], self.session)
        just_given = any(lesson["text"] in line for line in self.for_model)
        room = sum(event["action"] == "repeat" for event in self.events) <= HINTS_AT_ONCE
        if room and not (withheld or just_given):
            self.for_model.append(
                f"The user has already kept this as a lesson, so follow it: {lesson['text']}"
            )

    def learned(self, moment: Moment) -> list[str]:
        """What any trigger must remember, if this call runs and passes."""
        facts = []
        for lesson in self.state["lessons"]:
            trigger = lesson.get("trigger", {})
            if "unless" in trigger or "needs" in trigger or "after_editing" in trigger:
                from adam.capture.triggers import history

                facts += history.learned(trigger, moment, Reach(lesson))
        return facts

    def decide(self, decision: str, reason: str) -> None:
        self.decision = {"permissionDecision": decision, "permissionDecisionReason": reason}

    def note(self, lesson: str, action: str, call: str = "", name: str = "") -> None:
        self.events.append(
            {"kind": "delivery", "lesson": lesson, "action": action, "call": call, "name": name}
        )

    def answer(self) -> Json | None:
        if self.events:
            from adam.capture.record.writing import write

            try:
                write(self.payload, self.state, self.events)
            except Exception:
                pass  # A lesson is worth more than its record.
        output = dict(self.decision)
        if self.for_model:
            output["additionalContext"] = "\n".join(self.for_model)[:CONTEXT]
        answer: Json = {"systemMessage": " ".join(self.for_person)} if self.for_person else {}
        if output:
            answer["hookSpecificOutput"] = {"hookEventName": self.payload["hook_event_name"], **output}
        return answer or None

    def _once(self, lesson: Json) -> str:
        """Per agent, because a subagent never sees what its parent was told."""
        return f"hint-{lesson['id']}-{self.payload.get('agent_id', '')}"

    def claim(self, name: str, times: int = 1) -> bool:
        """If nothing can be written, the lesson acts every time instead of never."""
        try:
            return markers.claim(self.session, name, times)
        except OSError:
            return True

    def _gives(self, lesson: Json, action: str, call: str = "") -> bool:
        given = not lesson.get("trial") or in_trial_half(lesson["trial"], self.session)
        self.note(lesson["id"], action if given else "withheld", call)
        return given
