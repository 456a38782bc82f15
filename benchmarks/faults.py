"""Seeded faults at random points of runs on the sample. A plain rerun must put each one right."""

import logging
import random
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from itertools import cycle
from pathlib import Path

import psycopg

from benchmarks.faulting import injection
from benchmarks.faulting.injection import Strike, Victim
from benchmarks.faulting.outsiders import READING, YEARS, Publisher, Reader
from benchmarks.harness import Bench, Row
from mapslake.db.embedded import EmbeddedServer
from mapslake.db.roles import find_reader_url
from mapslake.demo.sample import write_sample
from mapslake.errors import MapslakeError
from mapslake.lake import open_lake
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.report import Request
from mapslake.pipeline.run import run_dataset
from mapslake.registry.load import Registry
from mapslake.settings import Settings
from mapslake.upkeep.rebuild import rebuild_lake
from mapslake.upkeep.verify import verify_criteria, verify_dataset

SEED, COUNT = 1, 200
DATASET = "fault_figures"
SPEC = """
title: Figures for the fault run
files: [{{url: "{url}"}}]
territory: {{istat: codice}}
period: anno
variables: {{valore: {{type: integer, rule: sum}}}}
"""
CURRENT_COMUNI = """
    SELECT identifier FROM silver.territory_identifiers
    WHERE scheme = 'istat' AND valid_to IS NULL AND length(identifier) = 6 ORDER BY 1
"""
SOURCE, RIVALS, TERRITORIES = "source cut short", "three runs, one killed", "territories killed"
STRIKES: dict[str, Strike | None] = {
    "run killed": injection.kill_run,
    "PostgreSQL killed": injection.kill_postgres,
    "disk full": injection.fill_disk,
    "storage down": injection.break_storage,
    SOURCE: None,
    RIVALS: injection.kill_run,
    TERRITORIES: injection.kill_run,
    **({"database disk full": injection.fill_database_disk} if shutil.which("prlimit") else {}),
}


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    readings: int = 0
    partial_readings: int = 0


class Trial:
    """A lake with a server of its own. Reruns happen in this process, which keeps forks warm."""

    def __init__(self, folder: Path, stack: ExitStack, seed: int) -> None:
        self.random = random.Random(seed)
        write_sample(folder / "sample")
        self.settings = Settings(
            folder.resolve() / "lake", mirror=folder / "sample", registry=folder / "registry"
        )
        self.server = EmbeddedServer(self.settings)
        stack.callback(self.server.stop)
        with open_lake(self.settings) as lake:
            run_foundation(lake).raise_failures()
            codes = [code for (code,) in lake.db.execute(CURRENT_COMUNI)]
            reader_url = find_reader_url(lake.db)
        self.publisher = Publisher(codes)
        stack.callback(self.publisher.process.kill)
        (folder / "registry" / "fault").mkdir(parents=True)
        (folder / "registry/fault/figures.yaml").write_text(SPEC.format(url=self.publisher.url))
        self.spec = Registry(self.settings).get_dataset(DATASET)
        self.run_figures()
        self.reader = Reader(reader_url, len(codes) * len(YEARS))
        stack.callback(self.reader.process.kill)
        self.step_counts = {}
        for work in (self.run_figures, self.run_territories):
            self.publish()
            unharmed = Victim(work, self.settings.data)
            assert unharmed.wait() == []
            self.step_counts[work] = unharmed.steps.value
        self.run_figures()

    def run_figures(self) -> None:
        with open_lake(replace(self.settings, mirror=None), may_start=False) as lake:
            run_dataset(lake, self.spec, Request(is_forced=True)).raise_failures()

    def run_territories(self, replay: bool = True) -> None:
        with open_lake(self.settings, may_start=False) as lake:
            run_foundation(lake, Request(replay=replay)).raise_failures()

    def publish(self) -> None:
        """Editions recur, as they do when a publisher undoes a revision."""
        others = set(range(1000, 1012)) - {self.publisher.edition.value}
        self.publisher.edition.value = self.random.choice(sorted(others))

    def strike(self, kind: str) -> tuple[bool, list[str]]:
        """Return whether the fault happened, as a run may end before its step, and any problems."""
        self.publish()
        work = self.run_territories if kind == TERRITORIES else self.run_figures
        step = self.random.randint(1, self.step_counts[work])
        self.publisher.share_sent.value = self.random.random() if kind == SOURCE else 1.0
        victim = Victim(work, self.settings.data, STRIKES[kind], step)
        rivals = [Victim(work, self.settings.data) for _ in range(2 * (kind == RIVALS))]
        problems = [problem for run in (victim, *rivals) for problem in run.wait()]
        self.publisher.share_sent.value = 1.0
        return victim.was_struck or kind == SOURCE, problems

    def recover(self, kind: str) -> list[str]:
        """Run again, and return what is wrong before and after."""
        self._wait_for_database()
        problems = [] if self.reader.is_whole(self.read()) else [f"it left {self.read()}"]
        try:
            if kind == TERRITORIES:
                self.run_territories(replay=False)
            self.run_figures()
        except MapslakeError as error:
            problems.append(f"the rerun failed: {error}")
        return problems + self.verify()

    def verify(self) -> list[str]:
        with open_lake(self.settings) as lake:
            findings = [*verify_dataset(lake, DATASET), *verify_criteria(lake, [DATASET])]
        problems = [str(finding) for finding in findings if finding.verdict != "PASS"]
        edition, reading = self.publisher.edition.value, self.read()
        if not self.reader.is_whole(reading) or {reading[0][1], reading[1][1]} != {edition}:
            problems.append(f"edition {edition} is out, but the lake has {reading}")
        return problems

    def read(self) -> tuple:
        with psycopg.connect(self.reader.url) as db:
            return db.execute(READING).fetchone()

    def _wait_for_database(self) -> None:
        for _ in range(600):
            with suppress(psycopg.OperationalError, MapslakeError):
                return self.server.start()
            time.sleep(0.1)  # It is recovering from its crash.
        return self.server.start()


def run_faults(folder: Path, count: int, seed: int) -> Outcome:
    outcome, log = Outcome(), logging.getLogger("mapslake")
    with ExitStack() as stack:
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)
        trial = Trial(folder, stack, seed)
        for kind, number in zip(cycle(STRIKES), range(1, count + 1)):
            was_struck = False
            while not was_struck:
                was_struck, problems = trial.strike(kind)
                problems += trial.recover(kind)
                outcome.problems += [f"fault {number}, {kind}: {p}" for p in problems]
            outcome.faults[kind] += 1
        assert trial.reader.process.is_alive(), "the reader met an error"
        trial.reader.process.kill()
        outcome.readings = trial.reader.readings.value
        outcome.partial_readings = trial.reader.partial.value
        # Bronze must have come through as well as the database.
        failed = rebuild_lake(trial.settings)
        outcome.problems += [f"rebuild: {problem}" for problem in failed + trial.verify()]
    return outcome


def measure(bench: Bench) -> Iterator[Row]:
    outcome = run_faults(bench.folder / "faults", COUNT, SEED)
    kinds = "; ".join(f"{kind}: {count}" for kind, count in outcome.faults.items())
    yield f"{COUNT} faults ({kinds})", f"{len(outcome.problems)} left wrong by a rerun", "0"
    seen = f"{outcome.partial_readings} of {outcome.readings:,} readings"
    yield "partial states that a reader saw", seen, "0"
    assert not (outcome.problems or outcome.partial_readings), "\n".join(outcome.problems)
