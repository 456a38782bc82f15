"""The weights and thresholds of the local systems: the typed form of include/dls.yaml."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from mapslake.errors import SpecError
from mapslake.registry.base import SpecModel
from mapslake.registry.documents import read_document
from mapslake.registry.explain import explain_errors

Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Level = Annotated[int, Field(ge=1, le=6)]
Variable = Annotated[str, StringConstraints(pattern=r"^\w+\.\w+$")]


class Levels(SpecModel):
    residents: tuple[Positive, Positive, Positive]
    may_join: dict[Level, tuple[Level, ...]]
    shared_border_pct: float = Field(ge=0, le=100)
    joining_minutes: float = Field(ge=0, le=60)
    distant_minutes: Positive

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if list(self.residents) != sorted(self.residents, reverse=True):
            raise ValueError("residents must fall from level 1 to level 3")
        if any(t >= min(level, 4) for level, targets in self.may_join.items() for t in targets):
            raise ValueError("a centre may only join a stronger one, of level 1 to 3")
        return self


class Score(SpecModel):
    weight: Positive
    variables: dict[Variable, Positive] = Field(min_length=1)


class Travel(SpecModel):
    start_minutes: float = Field(ge=0, lt=60)
    minutes_per_km: dict[Literal["pianura", "collina", "montagna"], Positive] = Field(min_length=3)
    minutes_per_100_m: float = Field(ge=0, le=60)


class Method(SpecModel):
    levels: Levels
    labels: dict[Level, Literal["metropolitan", "urban", "semi-urban"]] = Field(min_length=6)
    services: dict[str, Annotated[tuple[Variable, ...], Field(min_length=1)]] = Field(min_length=2)
    scores: dict[Literal["health", "education", "commerce", "transport"], Score] = Field(
        min_length=4
    )
    travel: Travel

    @property
    def variables(self) -> list[str]:
        groups = [*self.services.values(), *(score.variables for score in self.scores.values())]
        return sorted({variable for group in groups for variable in group})


def read_method(registries: Sequence[Path]) -> Method:
    """Read the `include/dls.yaml` that is beside the last registry to have one."""
    paths = [registry.parent / "include" / "dls.yaml" for registry in registries]
    document = read_document([path for path in paths if path.exists()][-1])
    try:
        return Method.model_validate(document.content)
    except ValidationError as error:
        raise SpecError(explain_errors(Method, error, [document])) from None
