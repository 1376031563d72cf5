"""`antecede resolve`."""

import sys
from typing import Annotated

import typer

from antecede.cli import corpus, options
from antecede.cli.layout import Layout, destination
from antecede.models.catalogue import DEFAULT


def resolve(
    paths: options.Paths = None,
    model: options.Model = DEFAULT,
    source_format: options.From = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="The output's format.",
            show_default="extension; text on a terminal, jsonl in a pipe",
        ),
    ] = None,
    output: options.Output = None,
    singletons: options.Singletons = options.SingletonsChoice.drop,
    scheme: options.Scheme = options.SchemeChoice.ontonotes,
    threshold: options.Threshold = 0,
    known: options.Known = None,
    rewrite: Annotated[
        bool, typer.Option("--rewrite", help="Add the text with names in place of pronouns.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add the candidates and scores behind each link.")
    ] = False,
    mentions_only: Annotated[
        bool, typer.Option("--mentions-only", help="Give every mention, each by itself.")
    ] = False,
    relations: options.Relations = False,
    keep_going: options.KeepGoing = False,
    resume: options.Resume = False,
    device: options.Device = options.DeviceChoice.cpu,
    threads: options.Threads = None,
    encoder: options.EncoderFolder = None,
    w: options.Weight = None,
    tau: options.Tau = None,
    agreement: options.Agreement = None,
    pair_threshold: options.PairThreshold = None,
    mention_filter: options.MentionFilter = None,
    syntax: options.SyntaxFolder = None,
    relation_model: options.RelationFolder = None,
) -> None:
    """Find the entities in texts."""
    if mentions_only and (rewrite or explain or relations):
        raise typer.BadParameter("--mentions-only gives no links to rewrite, explain or relate.")
    output, format = destination(output, to)
    layout = Layout(
        format=format or ("text" if sys.stdout.isatty() else "jsonl"),
        to_file=bool(output),
        entities=True,
        rewrite={"threshold": threshold} if rewrite else None,
        explain=explain,
        mentions_only=mentions_only,
    )
    settings = corpus.Settings(
        paths=paths or [],
        source_format=source_format,
        output=output,
        model=model,
        device=device.value,
        threads=threads,
        encoder=encoder,
        singletons="keep" if mentions_only else singletons.value,
        scheme=scheme.scheme,
        threshold=threshold,
        known=known,
        keep_going=keep_going,
        resume=resume,
        relations=relations,
        method=options.method_settings(
            w, tau, agreement, pair_threshold, mention_filter, syntax, relation_model
        ),
    )
    corpus.run(settings, layout)
