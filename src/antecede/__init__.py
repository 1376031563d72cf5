"""English coreference resolution. The names in `__all__` are the whole public interface."""

from antecede.api import load, pipe, resolve
from antecede.choosing import Choice, choose
from antecede.core.document import Document
from antecede.core.edits import Edit
from antecede.core.errors import AntecedeError, AntecedeWarning
from antecede.core.explanation import Candidate, Explanation
from antecede.core.known import KnownEntity
from antecede.core.resolver import Resolver
from antecede.core.result import Entity, Link, Mention, Result
from antecede.core.stream import Stream
from antecede.evaluation.scoring import score
from antecede.files import write
from antecede.formats.files import read
from antecede.metrics.scores import Scores

__all__ = [
    "AntecedeError",
    "AntecedeWarning",
    "Candidate",
    "Choice",
    "Document",
    "Edit",
    "Entity",
    "Explanation",
    "KnownEntity",
    "Link",
    "Mention",
    "Resolver",
    "Result",
    "Scores",
    "Stream",
    "choose",
    "load",
    "pipe",
    "read",
    "resolve",
    "score",
    "write",
]
