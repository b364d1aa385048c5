"""The report: one HTML file that needs no network and no script."""

import secrets
from pathlib import Path

from adam import files, paths
from adam.app.report import Contents, gather
from adam.views.html import page

__all__ = ["gather", "write"]

KEPT = 5


def write(contents: Contents) -> Path:
    """Only its owner can read it, because it quotes the journal. The oldest reports make way."""
    folder = paths.data("reports")
    earlier = sorted(folder.glob("*-report-*.html"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    path = folder / f"{contents.made[:10]}-report-{secrets.token_hex(3)}.html"
    files.write(path, page.render(contents).encode(), mode=0o600)
    for old in earlier[KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return path
