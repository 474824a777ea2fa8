"""Where a deck's picture files are: in its sheet's own folder, or in a zip with it."""

import glob
import io
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lunchtable.engine import BadInput
from lunchtable.kit import pictures
from lunchtable.kit.english import listed

from ..cards.cells import PICTURE_FILE, quoted, tidied
from .sheets import MAX_BYTES, too_big

MAX_ZIP_BYTES = pictures.MAX_PHOTO_BYTES

Folder = Callable[[str], bytes | None]
"""Reads a file, if it is there, and stops soon after the limit for a photo.

A bare name is also looked for in subfolders. If several have it, that raises `BadInput`.
"""

_SHEET_FILE = re.compile(r"(?i)\.(csv|tsv|xlsx|ods)$")


class PictureFiles:
    """Turns each `picture` cell that names a file into a photo.

    `is_ours` says whether the server has a photo already. Without a server, it is None.
    """

    def __init__(
        self, folder: Folder | None = None, is_ours: Callable[[str], bool] | None = None
    ) -> None:
        self.folder = folder
        self.photos: dict[str, bytes] = {}
        self._is_ours = is_ours
        self._read: dict[str, tuple[str, str]] = {}

    def resolve(self, cell: str) -> tuple[str, str]:
        """What the cell should hold, and a note if its file cannot be used."""
        if not PICTURE_FILE.search(name := cell.strip().replace("\\", "/")):
            return cell, ""
        if name not in self._read:
            try:
                self._read[name] = self._photo(name)
            except BadInput as why:
                self._read[name] = "", f"Its picture, {quoted(name)}, was left out. {why}"
            pictures.check_deck_size(sum(map(len, self.photos.values())))
        return self._read[name]

    def _photo(self, name: str) -> tuple[str, str]:
        if (file := self.folder(name) if self.folder else None) is None:
            if pictures.PHOTO.fullmatch(name):
                lost = "Its photo was not found. Only a deck's zip download keeps its photos."
                if not self._is_ours:
                    return name, lost  # the cell stays, since a server may have the photo still
                return (name, "") if self._is_ours(name) else ("", lost)
            return name, ""  # the card says that it is missing, until it is given another
        # Encoding one of our own again would blur it, and change its path.
        if pictures.photo_path(file) != name or (self._is_ours and not self._is_ours(name)):
            file = pictures.reencode(file)
        self.photos[path := pictures.photo_path(file)] = file
        return path, ""


def on_disk(folder: Path) -> Folder:
    """Neither "..", a full path nor a symbolic link leads out of it."""
    home = folder.resolve()

    def places(name: str) -> list[str]:
        if "/" in name or (home / name).exists():
            return []
        return [f"{each.parent.name}/{name}" for each in home.glob(f"*/{glob.escape(name)}")]

    def read(name: str) -> bytes | None:
        try:
            path = (home / (_only_place(places(name)) or name)).resolve()
            if path.is_relative_to(home) and path.is_file():
                with path.open("rb") as file:
                    return file.read(pictures.MAX_PHOTO_BYTES + 1)
        except BadInput:
            raise
        except (OSError, ValueError, RuntimeError):
            pass
        return None

    return lambda name: None if name.startswith("/") or ":" in name else read(name)


def unzipped(data: bytes) -> tuple[bytes, Folder] | None:
    """The sheet in a zip, and the files beside it. None for a workbook, which is a zip too."""
    if len(data) > MAX_ZIP_BYTES:
        raise BadInput(f"A deck's zip may be up to {MAX_ZIP_BYTES // 1_000_000} MB.")
    try:
        archive = ZipFile(io.BytesIO(data))
    except (BadZipFile, ValueError, RuntimeError, OverflowError):
        return None
    members = {_key(member.filename): member for member in archive.infolist()}
    # A Mac adds a hidden twin of each file, and Excel a lock for one that is open.
    sheets = [
        name
        for name in members
        if _SHEET_FILE.search(name) and not posixpath.basename(name).startswith((".", "~$"))
    ]
    if not sheets or members.keys() & {"[content_types].xml", "content.xml"}:
        return None
    if len(sheets) > 1:
        raise BadInput(f"A zip holds one sheet, but this has {listed(map(quoted, sheets[:3]))}.")
    if members[sheets[0]].file_size > MAX_BYTES:
        raise too_big(" once unpacked")

    by_name: dict[str, list[str]] = {}
    for path in members:
        by_name.setdefault(posixpath.basename(path), []).append(path)

    def read(name: str) -> bytes | None:
        member = members.get(_key(posixpath.join(posixpath.dirname(sheets[0]), name)))
        member = member or members.get(_only_place(by_name.get(_key(name), [])))
        return _unpack(archive, member) if member else None

    return _unpack(archive, members[sheets[0]]), read


def _only_place(places: list[str]) -> str:
    if len(places) > 1:
        raise BadInput(f"Say which is meant: {listed(map(quoted, sorted(places)[:3]), 'or')}.")
    return "".join(places)


def _key(name: str) -> str:
    return posixpath.normpath(tidied(name).replace("\\", "/")).casefold()


def _unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    try:
        # Only these two methods can be stopped at a size.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile
        with archive.open(member) as file:
            return file.read(pictures.MAX_PHOTO_BYTES + 1)
    except Exception:  # zipfile and zlib raise errors of many kinds
        raise BadInput("This zip is damaged, or has a password. Make it again.") from None
