"""How the program under test spells the files of this machine."""

import os
from pathlib import Path
from urllib.parse import unquote, urlparse

# The drive that Wine shows the whole disk as, if the program runs there.
DRIVE = os.environ.get("INLENS_DRIVE", "")
# Wine makes the PATH of its programs from this variable.
SEARCH_PATH = "WINEPATH" if DRIVE else "PATH"


def spelling(path: Path) -> str:
    return DRIVE + path.as_posix()


def uri_of(path: Path) -> str:
    return path.as_uri().replace("file://", f"file:///{DRIVE}" if DRIVE else "file://", 1)


def path_of(uri: str) -> Path:
    path = unquote(urlparse(uri).path)
    if os.name == "nt":
        return Path(path[1:])
    return Path(path[len("/" + DRIVE) :] if DRIVE else path)
