"""The folder that holds a site's data."""

import secrets
from pathlib import Path

from filelock import FileLock


def open_home(path: str) -> Path:
    home = Path(path).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"XUNJIAN_HOME cannot be used: {error}") from error
    return home


def secret_key(home: Path) -> str:
    """Made once for each site."""
    with FileLock(home / "secret_key.lock"):
        path = private_file(home / "secret_key")
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def set_secret_key(home: Path, key: str) -> None:
    draft = private_file(home / "secret_key.draft")
    draft.write_text(key)
    draft.replace(home / "secret_key")


def private_file(path: Path) -> Path:
    """An existing folder may be open to other users, so the file itself is not."""
    if not path.exists():
        path.touch(mode=0o600)
    return path
