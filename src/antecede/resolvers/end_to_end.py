"""End-to-end coreference (Lee et al. 2017): no parser, no mention detector and no transformer.

Static embeddings go through a bidirectional LSTM. A span is its first and last states, an
attention-weighted mean of its embeddings, and its width. The best spans that do not cross are kept,
and each is scored against the 128 before it as mention(i) + mention(j) + antecedent(i, j). Unlike
the paper, the embeddings are the encoder's input table, with word shapes in place of characters;
mentions and attention have losses of their own; and pairs have string and syntax features.
"""

from __future__ import annotations

from antecede.encoding.text import Floats, Text
from antecede.encoding.windows import Window
from antecede.resolvers.span_ranker import SpanRankingResolver


class EndToEndResolver(SpanRankingResolver):
    _parts = ("mention", "candidate", "pair network")

    def _embed(self, text: Text, window: Window) -> Floats:
        return self._encoder.static(text.words[window.first : window.stop])
