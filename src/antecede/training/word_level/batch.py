"""A step's texts, which go through the networks end to end: short ones are slow one by one."""

from __future__ import annotations

from dataclasses import dataclass

from antecede.encoding.encoder import Encoder
from antecede.encoding.text import Text
from antecede.encoding.windows import Window
from antecede.training.schedule import Item


@dataclass(frozen=True)
class Batch:
    items: list[Item]

    @property
    def size(self) -> int:
        return sum(item.size for item in self.items)

    def windows(self, encoder: Encoder, size: int | None = None) -> list[Window]:
        """Those of each text in turn, of the text's own size unless one is given."""
        return [
            window
            for item in self.items
            for window in encoder.windows(Text(item.annotated.document), size or item.window)
        ]
