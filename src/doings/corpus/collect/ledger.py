"""The store of raw replies, which is also the account of what they cost.

Money is counted in millionths of a dollar, so that sums are exact.
"""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from doings.errors import InputError
from doings.io.versions import check_version

FORMAT_VERSION = 1
Reply = dict[str, Any]

_SCHEMA = f"""
BEGIN;
CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    sent_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    micro_usd INTEGER NOT NULL,
    reply TEXT
);
CREATE INDEX by_subject ON requests (kind, subject);
CREATE TABLE total (micro_usd INTEGER NOT NULL);
INSERT INTO total VALUES (0);
CREATE TRIGGER reserved AFTER INSERT ON requests
    BEGIN UPDATE total SET micro_usd = micro_usd + new.micro_usd; END;
CREATE TRIGGER settled AFTER UPDATE OF micro_usd ON requests
    BEGIN UPDATE total SET micro_usd = micro_usd + new.micro_usd - old.micro_usd; END;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class NotBought(Exception):
    """One request is passed over, for the reason that the funnel gives as `verdict`."""

    verdict: str


class CapReached(NotBought):
    """The request might cost more than is left."""

    verdict = "spending_cap"


def micro(usd: float) -> int:
    return round(usd * 1e6)


class Ledger:
    """Each request is written down before it is sent, at the most that it can cost.

    One whose reply never arrives keeps that cost, since X may have charged for it.
    """

    def __init__(self, path: Path, *, max_usd: float) -> None:
        self.cap = micro(max_usd)
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, isolation_level=None, timeout=60)
        try:
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError as error:
            raise InputError(f"{path} is damaged ({error}). Restore it from a backup.") from error
        if version == 0:
            self._db.executescript(_SCHEMA)
        else:
            check_version(version, latest=FORMAT_VERSION, source=path)

    @property
    def spent(self) -> int:
        return int(self._db.execute("SELECT micro_usd FROM total").fetchone()[0])

    @property
    def left(self) -> int:
        return max(self.cap - self.spent, 0)

    def reserve(self, kind: str, subject: str, cost: int) -> int:
        """Set money aside for a request and return its number."""
        row = self._db.execute(
            "INSERT INTO requests (kind, subject, micro_usd) "
            "SELECT ?1, ?2, ?3 FROM total WHERE micro_usd + ?3 <= ?4 RETURNING id",
            (kind, subject, cost, self.cap),
        ).fetchall()
        if not row:
            raise CapReached
        return int(row[0][0])

    def settle(self, request: int, cost: int, reply: str | None = None) -> None:
        """Replace a reservation by the real cost, and keep the reply as it came."""
        self._db.execute(
            "UPDATE requests SET micro_usd = ?, reply = ? WHERE id = ?", (cost, reply, request)
        )

    def pages(self, kind: str, subject: str) -> list[Reply]:
        """The stored replies about one query or author, in the order of their pages."""
        rows = self._db.execute(
            "SELECT reply FROM requests WHERE kind = ? AND subject = ? AND reply IS NOT NULL "
            "ORDER BY id",
            (kind, subject),
        )
        return [json.loads(reply) for (reply,) in rows]

    def replies(self, *kinds: str) -> Iterator[tuple[str, Reply]]:
        """Subject and reply of everything stored of these kinds."""
        for kind in kinds:
            rows = self._db.execute(
                "SELECT subject, reply FROM requests WHERE kind = ? AND reply IS NOT NULL "
                "ORDER BY subject, id",
                (kind,),
            )
            yield from ((subject, json.loads(reply)) for subject, reply in rows)
