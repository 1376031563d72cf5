"""What a method tells the training run: its network, its steps, their loss, and how to save it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Generic, Protocol, TypeVar

from torch import Tensor, nn

from antecede.core.result import Result
from antecede.encoding.windows import Window
from antecede.evaluation.confidence import fit_calibration, judge_links
from antecede.evaluation.gap import score_gap
from antecede.evaluation.scoring import score
from antecede.formats.files import read
from antecede.formats.gap import GapRow
from antecede.models.catalogue import model_folder
from antecede.models.manifest import EncoderSpec, Manifest
from antecede.resolvers.table import open_resolver
from antecede.resolvers.threads import ordered_map
from antecede.training.corpus import Source
from antecede.training.vectors import CachingEncoder


class Sized(Protocol):
    @property
    def size(self) -> int: ...


Example = TypeVar("Example", bound=Sized)
Network = TypeVar("Network", bound=nn.Module)


@dataclass(frozen=True)
class Settings:
    """`rate` is None for the method's own. `encoder` is what `--encoder` names."""

    sources: Sequence[Source]
    dev: Sequence[Source]
    model: str
    from_scratch: bool
    epochs: int
    rate: float | None
    seed: int
    encoder: str | None = None
    objective: str | None = None


@dataclass(frozen=True)
class Status:
    """How far a stage has come. `scores` come with the end of an epoch."""

    stage: str
    done: int
    total: int
    loss: float | None = None
    scores: dict[str, float] | None = None


class Course(ABC, Generic[Network, Example]):
    """`start` sets `network`, `manifest`, `encoder` and `plan`, from the settings alone, so that
    a resumed run finds them the same."""

    rates: ClassVar[tuple[float, float]] = (0.0015, 0.0003)
    """The learning rate from scratch, and from a trained model."""
    step_size: ClassVar[int] = 700
    """About the summed `size` of a step's examples, by which their summed loss is divided."""
    calibrates: ClassVar[bool] = False
    """Whether confidences are calibrated on the first dev set."""

    network: Network
    manifest: Manifest
    encoder: CachingEncoder
    plan: list[list[list[Example]]]
    """For each epoch, the examples of each step."""

    def __init__(self, method: str, settings: Settings, threads: int) -> None:
        self.method, self.settings, self.threads = method, settings, threads
        self.base = None if settings.from_scratch else model_folder(settings.model)
        self._dev: list[tuple[Source, list[Result]]] = []

    @abstractmethod
    def start(self) -> Iterator[Status]: ...

    def prepare(self, steps: list[list[Example]]) -> Iterator[Status]:
        """Cache what these steps will need."""
        yield from ()

    @abstractmethod
    def loss(self, example: Example) -> Tensor:
        """A sum over the example's parts. The network may be on any device."""

    @abstractmethod
    def save(self, network: Network, folder: Path) -> None:
        """Write the weights of a copy of the network, which is on the CPU."""

    def read_dev(self) -> None:
        """Called first, so that a bad file is refused before a long run."""
        self._dev = [(source, read(source.path)) for source in self.settings.dev]

    def dev_encoder(self) -> CachingEncoder | None:
        """None for a model that brings its own."""
        return self.encoder

    def dev_scores(self, folder: Path) -> dict[str, float]:
        """F1 on each dev set, through the saved model and the resolver that users run."""
        resolver = open_resolver(folder, threads=self.threads, encoder=self.dev_encoder())
        resolver._calibration = {}
        scores = {}
        for source, gold in self._dev:
            singletons = source.scheme != "ontonotes"
            documents = [result.document for result in gold]
            predicted = list(resolver.pipe(documents, scheme=source.scheme, singletons=singletons))
            if isinstance(documents[0]._source, GapRow):
                measure, f1 = "GAP F1", score_gap(gold, predicted).f1
            else:
                measure = "CoNLL F1"
                f1 = score(gold, predicted, singletons="keep" if singletons else "drop").conll
                if self.calibrates and source is self._dev[0][0]:
                    fitted = fit_calibration(judge_links(gold, predicted))
                    self.manifest = replace(self.manifest, settings=self.manifest.settings | fitted)
            scores[f"{source.name} {measure}"] = round(f1, 4)
        return scores

    def new_manifest(
        self,
        labels: dict[str, list[str]] | None = None,
        encoder: EncoderSpec | None = None,
        start: Manifest | None = None,
    ) -> Manifest:
        """That of the base model with this run's data added. The arguments serve from scratch."""
        if self.base:
            start = Manifest.load(self.base)
        elif not start:
            licence = "That of its training data"
            start = Manifest(self.method, encoder or EncoderSpec(), labels or {}, [], licence)
        sources = self.settings.sources
        schemes = sorted({*start.schemes, *(source.scheme for source in sources)})
        data = [*start.data, *(f"{source.scheme}={source.name}" for source in sources)]
        return replace(start, schemes=schemes, data=list(dict.fromkeys(data)))

    def encode(self, windows: Iterable[Window]) -> Iterator[Status]:
        """Put these windows' vectors in the cache."""
        missing = [window for window in windows if not self.encoder.has(window)]
        for done, _ in enumerate(ordered_map(self.encoder.vectors, missing, self.threads), 1):
            yield Status("Encoding", done, len(missing))
