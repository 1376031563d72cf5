"""The component behind `nlp.add_pipe("antecede")`."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc, SpanGroup

from antecede.core.result import Result
from antecede.integrations.lazy import LazyResolver

__all__: list[str] = []

_PREFIX = "coref_clusters_"


class Component:
    """Reads `doc.text` alone, so its answer does not depend on the pipeline's other parts."""

    def __init__(self, resolver: LazyResolver) -> None:
        self._resolver = resolver
        for name, default in (("coref_clusters", None), ("resolved_text", "")):
            if not Doc.has_extension(name):
                Doc.set_extension(name, default=default)

    def __reduce__(self) -> tuple[type[Component], tuple[LazyResolver]]:
        # Another process has to register the extensions too.
        return Component, (self._resolver,)

    def __call__(self, doc: Doc, resolve_text: bool = True) -> Doc:
        (doc,) = self.pipe([doc], resolve_text=resolve_text)
        return doc

    def pipe(
        self, docs: Iterable[Doc], batch_size: int = 0, resolve_text: bool = True
    ) -> Iterator[Doc]:
        """spaCy passes `batch_size`, which is not needed. `resolve_text` is fastcoref's switch."""
        waiting = deque[Doc]()

        def texts() -> Iterator[str]:
            for doc in docs:
                waiting.append(doc)
                yield doc.text

        for result in self._resolver.pipe(texts()):
            doc = waiting.popleft()
            _set_entities(doc, result)
            if resolve_text:
                doc._.resolved_text = result.rewrite()
            yield doc


def _set_entities(doc: Doc, result: Result) -> None:
    doc._.coref_clusters = [[(m.start, m.end) for m in e.mentions] for e in result.entities]
    for key in [key for key in doc.spans if key.startswith(_PREFIX)]:
        del doc.spans[key]
    for number, entity in enumerate(result.entities, 1):
        key = f"{_PREFIX}{number}"
        spans = [doc.char_span(m.start, m.end, alignment_mode="expand") for m in entity.mentions]
        facts = {"name": entity.name, "type": entity.type}
        doc.spans[key] = SpanGroup(doc, name=key, attrs=facts, spans=list(filter(None, spans)))
