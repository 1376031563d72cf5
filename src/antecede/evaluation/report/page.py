"""The page: scores as tables and bars, then each model's errors. It has no script."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import resources

from antecede.evaluation.benchmark import Benchmark
from antecede.evaluation.report.errors import errors_section
from antecede.evaluation.report.markup import escape
from antecede.evaluation.run import Evaluation
from antecede.evaluation.summary import Figures, summary
from antecede.evaluation.tables import Table, percent

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7f7f7f", "#b8a800")
"""After Okabe and Ito's palette, which colour-blind readers can tell apart."""


def report_page(evaluations: Sequence[Evaluation], benchmark: Benchmark, data: str) -> str:
    """`data` names the gold files."""
    style = resources.files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    scores = "\n".join(_scores(table, figures) for table, figures in summary(evaluations))
    errors = "\n".join(errors_section(each, benchmark) for each in evaluations)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Coreference evaluation: {escape(data)}</title>
<style>{style}</style>
</head>
<body>
<h1>Coreference evaluation</h1>
<p class="note">{escape(data)}<br>
{len(benchmark.documents):,} documents, {evaluations[0].words:,} words</p>
{scores}
{errors}
</body>
</html>
"""


def _scores(table: Table, figures: Figures) -> str:
    models = table.columns
    head = "".join(
        f'<th scope="col"><i style="background:{_colour(index)}"></i>{escape(model)}</th>'
        for index, model in enumerate(models)
    )
    axis = (
        '<div class="axis"><span>0</span><span>50</span><span>100</span></div>' if figures else ""
    )
    rows = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + f'<td class="plot">{_bars(models, figures[name]) if name in figures else ""}</td></tr>'
        for name, *cells in table.rows
    )
    note = f'<p class="note"><code>{escape(table.note)}</code></p>' if table.note else ""
    return (
        f'<section><h2>{escape(table.title)}</h2><div class="scroll"><table>'
        f'<tr><td></td>{head}<td class="plot">{axis}</td></tr>{rows}</table></div>{note}</section>'
    )


def _bars(models: Sequence[str], values: Sequence[float | None]) -> str:
    bars = "".join(
        f'<div style="width:{percent(value or 0)}%;background:{_colour(index)}" '
        f'title="{escape(model)}: {percent(value)}"></div>'
        for index, (model, value) in enumerate(zip(models, values, strict=True))
    )
    return f'<div class="bars" aria-hidden="true">{bars}</div>'


def _colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]
