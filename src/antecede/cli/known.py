"""Reads the file that `--known` names."""

from __future__ import annotations

import json
from pathlib import Path

from antecede.core.errors import AntecedeError
from antecede.core.known import KnownEntity
from antecede.formats.decoding import decode


def read_known(path: Path | None) -> list[KnownEntity]:
    if path is None:
        return []
    try:
        records = json.loads(decode(path.read_bytes(), str(path)))
        return [KnownEntity(**record) for record in records]
    except (ValueError, TypeError) as error:
        raise AntecedeError(
            f"{path} is no list of known entities ({error}). Write it as "
            '[{"name": "Ada Lovelace", "aliases": ["the Countess"], "pronouns": "she"}].'
        ) from None
