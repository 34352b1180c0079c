"""Writing a file so that a failure leaves the old one as it was."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from whydoku.grid.errors import PuzzleError


def replace_file(path: Path, content: bytes) -> None:
    """Write beside the file, then swap the two."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise PuzzleError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
