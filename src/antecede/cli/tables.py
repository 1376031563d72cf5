"""Draws tables of figures on standard output."""

from collections.abc import Iterable

from antecede.cli.terminal import printable
from antecede.evaluation.tables import Table


def print_tables(tables: Iterable[Table]) -> None:
    """Cells are shown as they are: never cut short, and never read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    # A table wider than the terminal is left to wrap there, since Rich would drop figures.
    console = Console(width=10_000)
    for index, table in enumerate(tables):
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for number, column in enumerate((table.title, *table.columns)):
            grid.add_column(Text(_one_line(column)), justify="right" if number else "left")
        for row in table.rows:
            grid.add_row(*(Text(_one_line(cell)) for cell in row))
        if index:
            console.print()
        console.print(grid)
        if table.note:
            console.print(Text(_one_line(table.note), style="dim"))


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())
