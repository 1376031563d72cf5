"""The answers to the page's questions. Corrections apply to the first model's result."""

from __future__ import annotations

from collections.abc import Sequence

from antecede.core.document import Span
from antecede.core.resolver import SCHEMES
from antecede.core.result import Result
from antecede.evaluation.pronouns import pronoun_accuracy, pronoun_verdicts
from antecede.files import serialise
from antecede.formats import detection
from antecede.formats.html.view import decision_of, showable, view_of
from antecede.formats.losses import Losses
from antecede.formats.records import Record
from antecede.resolvers.similarity import TAU, W
from antecede.server.explorer.comparison import disagreements
from antecede.server.explorer.corrections import corrected
from antecede.server.explorer.inquiry import Inquiry
from antecede.server.explorer.passages import passages
from antecede.server.explorer.runs import Panel
from antecede.server.explorer.search import search_of
from antecede.server.shelf import Shelf

_PRONOUN_METHODS = ("hobbs", "similarity")


def start(shelf: Shelf) -> Record:
    models = [
        {
            "name": name,
            "method": manifest.method,
            "schemes": manifest.schemes,
            "findsRelations": manifest.method == "word-level",
        }
        for name, manifest in shelf.manifests.items()
    ]
    return {
        "models": models,
        "schemes": SCHEMES,
        "passages": passages(),
        "formats": detection.WRITABLE,
        "settings": {"w": W, "tau": TAU, "agreement": True},
    }


def view(inquiry: Inquiry, panels: Sequence[Panel]) -> Record:
    """Accuracy and disagreements are the models' own, from before any correction."""
    final = corrected(panels[0].result, inquiry.corrections, inquiry.singletons)
    touched = {correction.mention for correction in inquiry.corrections}
    shown = [_panel(panels[0], inquiry.gold, final, touched)]
    shown += [_panel(panel, inquiry.gold, panel.result, set()) for panel in panels[1:]]
    pronouns_only = any(panel.method in _PRONOUN_METHODS for panel in panels)
    results = [panel.result for panel in panels]
    return {
        "panels": shown,
        "gold": view_of(inquiry.gold) if inquiry.gold.entities else None,
        "disagreements": disagreements(results[0], results[-1], pronouns_only),
        "edits": [{"span": (e.start, e.end), "new": showable(e.new)} for e in final.edits()],
    }


def why(inquiry: Inquiry, panels: Sequence[Panel]) -> Record:
    return {"decisions": [_decision(panel, inquiry.chosen) for panel in panels]}


def download(inquiry: Inquiry, panels: Sequence[Panel]) -> Record:
    final = corrected(panels[0].result, inquiry.corrections, inquiry.singletons)
    if inquiry.format == "text":
        return {"content": final.rewrite(), "lost": []}
    losses = Losses()
    return {"content": "".join(serialise(final, inquiry.format, losses)), "lost": [*losses.names]}


def _panel(panel: Panel, gold: Result, final: Result, touched: set[Span]) -> Record:
    """A gold pronoun gets a box even if the model missed it, so that it can be corrected."""
    verdicts = list(pronoun_verdicts(gold, panel.result))
    drawn = view_of(final, [*touched, *(span for span, _ in verdicts)])
    for box in drawn["boxes"]:
        if box["span"] in touched:
            box["corrected"] = True
    return {
        "model": panel.model,
        "view": drawn,
        "accuracy": pronoun_accuracy([gold], [panel.result]),
        "verdicts": [{"span": span, "right": right} for span, right in verdicts],
    }


def _decision(panel: Panel, span: Span | None) -> Record | None:
    if span is None or span not in panel.result._explanations:
        return None
    explanation = panel.result.explain(span)
    if panel.method == "hobbs":
        return decision_of(explanation) | search_of(panel.result.document, explanation)
    return decision_of(explanation)
