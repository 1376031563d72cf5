"""CoNLL-2012 (Pradhan et al. 2012): a token a line, with coreference in the last column."""

from antecede.formats.conll.reader import read
from antecede.formats.conll.writer import write

__all__ = ["read", "write"]
