"""Which imported records enter the journal: those that are new, allowed, and no copy of another session's."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable

import orjson

from adam.capture.digest import digest
from adam.capture.record import append
from adam.journal import gaps, store
from adam.journal.merge import Record


class Intake:
    """For use under the journal's lock."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.gaps = gaps.load()
        self.buried = gaps.buried()
        self.session = ""
        self.known: dict[tuple[str, str], set[str]] = {}  # The fields that `session` has, by source and id.
        indexed = dict(database.execute("SELECT path, size FROM indexed"))
        for file in store.session_files():
            if indexed.get(file.path) != file.size:
                self._index(file.path, file.size, store.records(file.path))

    def take(self, records: Iterable[Record]) -> int:
        """Returns how many were added."""
        by_session = defaultdict(list)
        for record in records:
            by_session[record["session"]].append(record)
        return sum(self._add(session, self._allowed(session, each)) for session, each in by_session.items())

    def _allowed(self, session: str, records: list[Record]) -> list[Record]:
        copies = self._owned_by_others(session, records)
        own = [record for record in records if record["id"] not in copies]
        if self.buried:
            own = [record for record in own if digest(record["id"]) not in self.buried]
        for gap in self.gaps:
            if gap.session == gaps.session_key(session):  # It went on after it was forgotten: see `erasing`.
                self._bury([record["id"] for record in own if gap.covers(record)])
            own = [record for record in own if not gap.covers(record)]
        if len(own) < len(records) and own and own[0]["kind"] == "start":
            # A fork starts where its copied history ends, and is no session until then.
            return [own[0] | {"ts": own[1]["ts"]}, *own[1:]] if own[1:] else []
        return own

    def _bury(self, ids: list[str]) -> None:
        gaps.bury(ids)
        self.buried.update(map(digest, ids))

    def _add(self, session: str, records: list[Record]) -> int:
        path = append.path_of(session)
        if session != self.session:
            self.session, self.known = session, {}
            for record in store.records(path):
                self._learn(record)
        if new := list(filter(self._learn, records)):
            store.add(session, new)
            self._index(path, os.path.getsize(path), new)
        return len(new)

    def _learn(self, record: Record) -> bool:
        """True if the record says something that its source has not said yet."""
        fields = self.known.setdefault((record.get("src", ""), record["id"]), set())
        before = len(fields)
        fields.update(record)
        return len(fields) > before

    def _owned_by_others(self, session: str, records: list[Record]) -> set[str]:
        """A fork copies its parent's history, ids and all, with nothing to say so."""
        query = "SELECT id FROM owners WHERE id IN (SELECT value FROM json_each(?)) AND session != ?"
        ids = orjson.dumps([record["id"] for record in records]).decode()
        return {id for (id,) in self.database.execute(query, (ids, session))}

    def _index(self, path: str, size: int, records: Iterable[Record]) -> None:
        rows = ((record["id"], record["session"]) for record in records)
        self.database.executemany("INSERT OR IGNORE INTO owners VALUES (?, ?)", rows)
        self.database.execute("REPLACE INTO indexed VALUES (?, ?)", (path, size))
