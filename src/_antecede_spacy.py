"""Registers `nlp.add_pipe("antecede")`.

spaCy imports every such entry point whenever anyone makes a pipeline. This one stands outside the
package, so that nothing of antecede is imported until the component is asked for.
"""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory(
    "antecede",
    assigns=["doc.spans", "doc._.coref_clusters", "doc._.resolved_text"],
    default_config={
        "model": "word-level",
        "device": "cpu",
        "threads": None,
        "singletons": "drop",
        "scheme": "ontonotes",
        "threshold": 0.0,
    },
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    device: str,
    threads: int | None,
    singletons: str,
    scheme: str,
    threshold: float,
) -> Callable[[Doc], Doc]:
    from antecede.integrations.lazy import LazyResolver
    from antecede.integrations.spacy import Component

    return Component(LazyResolver(model, device, threads, singletons, scheme, threshold))
