"""`antecede rewrite`."""

import re
from typing import Annotated

import typer

from antecede.cli import corpus, options
from antecede.cli.layout import Layout, destination
from antecede.core.document import Span
from antecede.models.catalogue import DEFAULT


def rewrite(
    paths: options.Paths = None,
    model: options.Model = DEFAULT,
    source_format: options.From = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="text, json or jsonl.",
            show_default="extension; text for one plain text, else jsonl",
        ),
    ] = None,
    output: options.Output = None,
    first_and_second_person: Annotated[
        bool, typer.Option("--first-and-second-person", help="Replace I and you too.")
    ] = False,
    descriptions: Annotated[
        bool, typer.Option("--descriptions", help="Replace descriptions, such as the mayor, too.")
    ] = False,
    skip_named: Annotated[
        bool,
        typer.Option("--skip-named", help="Leave a pronoun that follows its name in a sentence."),
    ] = False,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="OLD=NEW", help="Your name for an entity. Repeatable."),
    ] = None,
    span: Annotated[
        str | None,
        typer.Option(metavar="START:END", help="Rewrite only these characters of each text."),
    ] = None,
    edits: Annotated[
        bool, typer.Option("--edits", help="Write records that list each change.")
    ] = False,
    scheme: options.Scheme = options.SchemeChoice.ontonotes,
    threshold: options.Threshold = 0,
    known: options.Known = None,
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
    """Put names in place of pronouns."""
    output, format = destination(output, to)
    layout = Layout(
        format=format or ("jsonl" if edits else None),
        to_file=bool(output),
        entities=False,
        rewrite={
            "threshold": threshold,
            "first_and_second_person": first_and_second_person,
            "descriptions": descriptions,
            "skip_named": skip_named,
            "names": dict(map(_name, names)) if names else None,
            "span": None if span is None else _span(span),
        },
        edits=edits,
    )
    settings = corpus.Settings(
        paths=paths or [],
        source_format=source_format,
        output=output,
        model=model,
        device=device.value,
        threads=threads,
        encoder=encoder,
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


def _name(argument: str) -> tuple[str, str]:
    old, _, new = map(str.strip, argument.partition("="))
    if not old or not new:
        raise typer.BadParameter("Write it as 'Omar=Mr Haddad'.", param_hint="--name")
    return old, new


def _span(argument: str) -> Span:
    match = re.fullmatch(r"(\d{1,12}):(\d{1,12})", argument)
    if not match or int(match[1]) > int(match[2]):
        raise typer.BadParameter("Give two offsets in order, as 100:250.", param_hint="--span")
    return int(match[1]), int(match[2])
