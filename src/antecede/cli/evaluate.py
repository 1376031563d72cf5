"""`antecede evaluate`."""

import json
from dataclasses import asdict
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import antecede
from antecede.cli import options
from antecede.cli.tables import print_tables
from antecede.cli.terminal import printable, progress_bar
from antecede.core.errors import AntecedeError
from antecede.formats.schemas import Question
from antecede.models.catalogue import DEFAULT


class MentionsChoice(str, Enum):
    own = "own"
    gold = "gold"


def evaluate(
    paths: Annotated[list[Path], typer.Argument(help="Gold files or folders.")],
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model",
            "-m",
            help="A model's name or folder. Repeat it to compare models.",
            show_default=f"{DEFAULT}; choose for Winograd schemas",
        ),
    ] = None,
    mentions: Annotated[
        MentionsChoice, typer.Option(help="Whether the model finds mentions or is given them.")
    ] = MentionsChoice.own,
    raw: Annotated[
        bool, typer.Option("--raw", help="Give the model CoNLL-U's '# text' lines, not its tokens.")
    ] = False,
    scheme: options.Scheme = options.SchemeChoice.ontonotes,
    singletons: options.Singletons = options.SingletonsChoice.drop,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.html", dir_okay=False, help="Write a page of scores and errors."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print fractions as JSON.")] = False,
    source_format: options.From = None,
    device: options.Device = options.DeviceChoice.cpu,
    threads: options.Threads = None,
) -> None:
    """Run one or more models on gold data and score them."""
    from antecede.evaluation import run, winograd
    from antecede.evaluation.benchmark import Benchmark, Setup
    from antecede.evaluation.report.page import report_page
    from antecede.evaluation.summary import summary

    if sets := winograd.read_sets(paths):
        if report:
            raise typer.BadParameter("There is none for Winograd schemas.", param_hint="--report")
        _evaluate_choosers(sets, models, as_json, device.value, threads)
        return
    if report:
        _check_report(report)
    setup = Setup(
        gold_mentions=mentions is MentionsChoice.gold,
        raw=raw,
        scheme=scheme.scheme,
        singletons=singletons is options.SingletonsChoice.keep,
    )
    benchmark = Benchmark.read(paths, setup, source_format)
    # All are loaded first, so that a wrong name is refused before a long run.
    waiting = {
        name: antecede.load(name, device=device.value, threads=threads)
        for name in models or [DEFAULT]
    }
    evaluations = []
    with progress_bar() as progress:
        for name in list(waiting):
            task = progress.add_task(printable(name), total=len(benchmark.documents))
            advance = partial(progress.advance, task)
            evaluations.append(run.evaluate(waiting.pop(name), benchmark, name, advance))
    if as_json:
        print(json.dumps({"models": [each.to_dict() for each in evaluations]}))
    else:
        print_tables(table for table, _ in summary(evaluations))
    if report:
        _write(report, report_page(evaluations, benchmark, _short_names(paths)))


def _evaluate_choosers(
    sets: dict[str, list[Question]],
    models: list[str] | None,
    as_json: bool,
    device: str,
    threads: int | None,
) -> None:
    from antecede.evaluation.winograd import evaluate_chooser, winograd_tables
    from antecede.resolvers.chooser import METHOD, chooser_manifest, shared_chooser
    from antecede.resolvers.threads import thread_count

    names = dict.fromkeys(models or [METHOD])
    for name in names:
        chooser_manifest(name)  # A wrong name is refused before a long run.
    scores = {}
    with progress_bar() as progress:
        for name in names:
            task = progress.add_task(printable(name), total=sum(map(len, sets.values())))
            chooser, advance = shared_chooser(name, device, None), partial(progress.advance, task)
            scores[name] = {
                file: evaluate_chooser(chooser, questions, thread_count(threads), advance)
                for file, questions in sets.items()
            }
    if not as_json:
        print_tables(winograd_tables(scores))
        return
    records = [
        {"model": name, "winograd": [{"file": file, **asdict(s)} for file, s in found.items()]}
        for name, found in scores.items()
    ]
    print(json.dumps({"models": records}))


def _short_names(paths: list[Path]) -> str:
    """A report is passed around, so it leaves out where the files are kept."""
    names = ["/".join(path.absolute().parts[1:][-2:]) for path in paths[:3]]
    return ", ".join(names) + (f" and {len(paths) - 3} more" if len(paths) > 3 else "")


def _check_report(path: Path) -> None:
    # The extension also keeps `--report gold/*.conllu` from overwriting a gold file.
    if path.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("The file's name must end in .html.", param_hint="--report")
    if not path.parent.is_dir():
        raise AntecedeError(f"There is no folder {path.parent} for the report. Make it first.")


def _write(path: Path, page: str) -> None:
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise AntecedeError(
            f"Cannot write the report to {path}: {error.strerror}. Choose another place."
        ) from None
