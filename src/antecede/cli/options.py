"""The options that several commands share."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from antecede.core.resolver import Scheme as SchemeName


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
        help="A folder with roberta-base's files, to use in place of the download.",
    ),
]
Threshold = Annotated[
    float, typer.Option(min=0, max=1, metavar="P", help="Drop links of lower confidence.")
]
Known = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A JSON list of entities, with aliases and pronouns."),
]
