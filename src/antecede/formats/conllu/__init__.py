"""CoNLL-U with the coreference attributes of CorefUD (Nedoluzhko et al. 2022)."""

from antecede.formats.conllu.raw import raw_text
from antecede.formats.conllu.reader import read
from antecede.formats.conllu.writer import write

__all__ = ["raw_text", "read", "write"]
