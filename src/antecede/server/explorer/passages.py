"""The built-in passages. In `passages.txt` each is a title, then its text, in which `[1 ...]`
marks a mention of entity 1. The texts and their answers were written by a language model."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from antecede.formats.records import Record


def passages() -> list[Record]:
    content = Path(__file__).with_name("passages.txt").read_text(encoding="utf-8")
    blocks = (block.strip().split("\n", 1) for block in content.split("# ")[1:])
    return [_record(title, marked) for title, marked in blocks]


def _record(title: str, marked: str) -> Record:
    text = ""
    opened: list[tuple[str, int]] = []
    entities = defaultdict[str, list[Record]](list)
    for piece in re.split(r"(\[\d+ |\])", marked):
        if piece.startswith("["):
            opened.append((piece, len(text)))
        elif piece == "]":
            entity, start = opened.pop()
            entities[entity].append({"start": start, "end": len(text)})
        else:
            text += piece
    return {"id": title, "text": text, "entities": [{"mentions": m} for m in entities.values()]}
