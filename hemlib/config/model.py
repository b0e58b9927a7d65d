"""A checked config, with its defaults filled in."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hemlib.hierarchy.methods import FLAT, METHODS
from hemlib.learners.table import LEARNERS
from hemlib.seeds import seed_from

WORK = "results/_work"
SYNTHETIC = "synthetic:"


@dataclass(frozen=True)
class Source:
    """An input file. `path` is where the rules find it."""

    given: str
    path: str


@dataclass(frozen=True)
class NetworkFiles:
    links: Source
    min_score: int
    idmapping: Source | None = None
    aliases: Source | None = None
    fasta: Source | None = None
    date: str = ""


@dataclass(frozen=True)
class Organism:
    gaf: dict[str, Source]
    uniprot: list[Source]
    networks: dict[str, NetworkFiles]


@dataclass(frozen=True)
class Experiment:
    design: str
    releases: list[str]  # One, or the training and the test release.
    networks: dict[str, str]  # For each of its organisms.
    aspects: list[str]
    learners: list[str]
    settings: dict[str, dict[str, Any]]
    corrections: list[str]
    save: list[str]
    evidence: list[str]
    protocol: str
    allow_later_network: bool
    folds: int
    features: int
    min_proteins: int
    seed: int
    grid: dict[str, Any]  # The values of t, w and tau to try, and the metric that judges them.
    inner_folds: int
    shards: int | None = None
    normalise: str | None = None

    @property
    def selection(self) -> str:
        """A name for its choice of annotations. Experiments with the same one share their mapping."""
        return f"{self.protocol}-{seed_from(*self.evidence):08x}"

    def shards_of(self, aspect: str) -> int:
        return self.shards or (4 if aspect == "BP" else 1)  # BP has most of the terms.

    def grid_of(self, correction: str) -> dict[str, Any]:
        names = () if correction == FLAT else METHODS[correction].parameters
        return {name: self.grid[name] for name in (*names, "metric")} if names else {}

    def stages(self, learner: str, correction: str) -> list[str]:
        """`outer` training scores the test proteins; `inner` runs only if a correction has a choice to make."""
        choices = [values for name, values in self.grid_of(correction).items() if name != "metric"]
        tuned = any(isinstance(values, str) or len(values) > 1 for values in choices)
        return ["outer", "inner"] if tuned and not LEARNERS[learner].out_of_bag else ["outer"]


@dataclass(frozen=True)
class Config:
    path: Path
    ontologies: dict[str, Source]
    organisms: dict[str, Organism]
    rescue: str
    experiments: dict[str, Experiment]

    @property
    def is_demo(self) -> bool:
        gafs = [source for organism in self.organisms.values() for source in organism.gaf.values()]
        return all(source.given.startswith(SYNTHETIC) for source in gafs)

    def rescue_of(self, organism: str, network: str) -> str:
        """The rescue needs sequences on both sides."""
        files = self.organisms[organism]
        return self.rescue if files.uniprot and files.networks[network].fasta else "none"
