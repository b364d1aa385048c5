"""What stands at a path, and the store that keeps its bytes under their digest."""

import hashlib
import os
import stat
from pathlib import Path

from pydantic import BaseModel, Field

from adam import data_files, files, paths
from adam.errors import AdamError, UnreadableError


class Entry(BaseModel, frozen=True):
    """A file, or a symlink whose content is where it points. `None` stands for no entry."""

    digest: str = Field(pattern=r"^[0-9a-f]{64}$")
    mode: int | None = None
    link: bool = False
    in_memory: bytes | None = Field(default=None, exclude=True, repr=False)

    @classmethod
    def of(cls, content: bytes, mode: int | None = None, link: bool = False) -> "Entry":
        return cls(digest=hashlib.sha256(content).hexdigest(), mode=mode, link=link, in_memory=content)

    @property
    def blob(self) -> Path:
        return paths.data(data_files.LEDGER, "blobs", self.digest)

    def content(self) -> bytes:
        content = self._stored() if self.in_memory is None else self.in_memory
        if content is None:
            raise AdamError(f"{self.blob} is missing or damaged.", hint="Restore it from a backup.")
        return content

    def text(self) -> str | None:
        """The text with `\\n` line ends, or None if this is not a text file."""
        content = self.content()
        try:
            text = files.decode(content, self.blob)[0]
        except AdamError:
            return None
        return None if self.link or "\0" in text else text

    def keep(self) -> None:
        if self._stored() is None:
            files.write(self.blob, self.content(), mode=0o600)

    def _stored(self) -> bytes | None:
        content = files.read_bytes(self.blob)
        return content if content is not None and Entry.of(content).digest == self.digest else None


def read_entry(path: Path) -> Entry | None:
    """What is at a path now, without following a symlink."""
    try:
        mode = path.lstat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UnreadableError(path, error) from None
    if stat.S_ISLNK(mode):
        return Entry.of(os.fsencode(os.readlink(path)), link=True)
    if not stat.S_ISREG(mode):
        raise AdamError(f"{paths.short(path)} is not a file.", hint="Move it away and try again.")
    content = files.read_bytes(path)
    return None if content is None else Entry.of(content, stat.S_IMODE(mode))


def same_content(one: Entry | None, other: Entry | None) -> bool:
    if one is None or other is None:
        return one is other
    return (one.digest, one.link) == (other.digest, other.link)


def same_text(one: Entry | None, other: Entry | None) -> bool:
    """Whether two entries differ at most in how an editor saved them: encoding and line ends."""
    if same_content(one, other):
        return True
    if one is None or other is None:
        return False
    text, other_text = one.text(), other.text()
    return text is not None and other_text is not None and text.rstrip("\n") == other_text.rstrip("\n")


def identical(one: Entry | None, other: Entry | None) -> bool:
    return same_content(one, other) and (one is None or other is None or one.mode == other.mode)
