"""The options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

from antecede.cli.terminal import printable
from antecede.core.errors import AntecedeError
from antecede.core.resolver import Scheme as SchemeName
from antecede.core.settings import MethodSettings


@contextmanager
def usage_errors() -> Iterator[None]:
    """Faults raised here are in the command line itself, and so exit with 2."""
    try:
        yield
    except AntecedeError as error:
        raise typer.BadParameter(printable(str(error))) from None


def method_settings(*values: Any) -> MethodSettings:
    with usage_errors():
        return MethodSettings(*values)


class SchemeChoice(str, Enum):
    ontonotes = "ontonotes"
    gum = "gum"
    litbank = "litbank"

    @property
    def scheme(self) -> SchemeName:
        return self.value


class SingletonsChoice(str, Enum):
    keep = "keep"
    drop = "drop"


class DeviceChoice(str, Enum):
    cpu = "cpu"
    cuda = "cuda"


Model = Annotated[str, typer.Option("--model", "-m", help="A model's name or folder.")]
Device = Annotated[DeviceChoice, typer.Option(help="Where the model runs.")]
Threads = Annotated[
    int | None, typer.Option(min=1, help="CPU threads.", show_default="the cores, up to 8")
]
Scheme = Annotated[SchemeChoice, typer.Option(help="Whose rules say what a mention is.")]
Singletons = Annotated[SingletonsChoice, typer.Option(help="Entities that are mentioned once.")]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="FORMAT", help="The input's format.", show_default="extension"),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="The file to write.", show_default="standard output"),
]
EncoderFolder = Annotated[
    Path | None,
    typer.Option(
        "--encoder",
        metavar="FOLDER",
        help="A folder with the encoder's files, to use in place of the download.",
    ),
]
Threshold = Annotated[
    float, typer.Option(min=0, max=1, metavar="P", help="Drop links of lower confidence.")
]
Known = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A JSON list of entities, with aliases and pronouns."),
]
Paths = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PATH...]", help="Files or folders. With none, standard input."),
]
KeepGoing = Annotated[
    bool,
    typer.Option(
        "--keep-going", help="Write an error record for a bad one, and exit 1 at the end."
    ),
]
Resume = Annotated[
    bool, typer.Option("--resume", help="Finish the run that was writing the same output file.")
]
Relations = Annotated[
    bool,
    typer.Option("--relations", help="Also find split antecedents, bridging and dummy 'it'."),
]

_OWN = "Settings of single methods"
Weight = Annotated[
    float | None,
    typer.Option(
        "--w",
        help="similarity: the weight of meaning against recency.",
        show_default="0.55",
        rich_help_panel=_OWN,
    ),
]
Tau = Annotated[
    float | None,
    typer.Option(
        help="similarity: how fast recency decays.", show_default="0.35", rich_help_panel=_OWN
    ),
]
Agreement = Annotated[
    bool | None,
    typer.Option(
        "--agreement/--no-agreement",
        help="similarity: rule out what disagrees, or only lower its score.",
        show_default="on",
        rich_help_panel=_OWN,
    ),
]
PairThreshold = Annotated[
    float | None,
    typer.Option(
        metavar="P",
        help="mention-pair: link every pair above this probability.",
        show_default="the model's own",
        rich_help_panel=_OWN,
    ),
]
MentionFilter = Annotated[
    bool | None,
    typer.Option(
        "--mention-filter/--no-mention-filter",
        help="Classic methods: filter the candidate mentions, or keep them all.",
        show_default="on",
        rich_help_panel=_OWN,
    ),
]
SyntaxFolder = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Classic methods: your own parser.", rich_help_panel=_OWN),
]
RelationFolder = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER", help="word-level: your own model for --relations.", rich_help_panel=_OWN
    ),
]
