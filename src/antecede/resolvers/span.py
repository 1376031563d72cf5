"""The span ranker over a transformer (Joshi et al. 2020), coarse to fine (Lee et al. 2018).

Every span of up to 30 words is scored as a mention, and the best that do not cross are kept. A
cheap bilinear score keeps 24 antecedents for each, and a pair network rescores them. Unlike the
paper, the encoder is frozen, with one LSTM layer in place of fine-tuning; the mention score has a
loss of its own; pairs have string and syntax features; and there is no higher-order refinement.
"""

from __future__ import annotations

from antecede.encoding.text import Floats, Text
from antecede.encoding.windows import Window
from antecede.resolvers.span_ranker import SpanRankingResolver
from antecede.resolvers.word_level import PARTS


class SpanResolver(SpanRankingResolver):
    _parts = PARTS

    def _embed(self, text: Text, window: Window) -> Floats:
        return self._encoder.vectors(window)
