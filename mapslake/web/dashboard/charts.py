"""The geometry of charts through time. `chart` in the template parts.html draws them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from mapslake.periods import Period
from mapslake.web.dashboard.pages import write_value

_LEFT, _TOP, _PLOT_HEIGHT, _LANE_HEIGHT = 84, 12, 200, 18
_MOST_DOTS = 60


@dataclass
class Chart:
    width: int
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    line: str = ""
    band: str = ""
    dots: list[tuple[float, float, str]] = field(default_factory=list)
    flagged: str = ""
    """A path with a point for each sample that a rule objected to."""
    lanes: list[tuple[float, str, str]] = field(default_factory=list)
    """Under the plot, one for each flag: its height, its name, and a path of when it was raised."""
    left: int = _LEFT
    bottom: int = _TOP + _PLOT_HEIGHT

    @property
    def height(self) -> int:
        return self.bottom + 28 + _LANE_HEIGHT * len(self.lanes)


def draw_trend(
    periods: Sequence[str], values: Sequence[Any], bands: Sequence[Sequence[float]] = ()
) -> Chart | None:
    """Periods lie where they are in time. An empty figure breaks the line."""
    numbers, edges = np.array(values, float), np.array(bands, float).reshape(-1, 2)
    if len(periods) < 2 or np.isnan(numbers).all():
        return None
    width = 560
    days = np.array([Period.from_label(label).start.toordinal() for label in periods])
    xs = _spread(days, _LEFT + 16, width - 36)
    place, y_ticks = _scale(np.concatenate([numbers, edges.ravel(), [0]]))
    x_ticks: list[tuple[float, str]] = []
    for x, label in zip(xs[::-1], periods[::-1], strict=True):
        if not x_ticks or x_ticks[-1][0] - x > 8 * len(label) + 6:
            x_ticks.append((x, label))
    chart = Chart(width, x_ticks, y_ticks, line=_join(xs, place(numbers)))
    is_known = ~np.isnan(numbers)
    if len(edges):
        around = np.concatenate([edges[is_known, 0], edges[is_known, 1][::-1]])
        chart.band = _join(np.concatenate([xs[is_known], xs[is_known][::-1]]), place(around)) + "z"
    if len(periods) <= _MOST_DOTS:
        titles = [f"{label}: {write_value(v)}" for label, v in zip(periods, values, strict=True)]
        chart.dots = [(xs[i], place(numbers[i]), titles[i]) for i in np.flatnonzero(is_known)]
    return chart


def draw_samples(samples: pd.DataFrame, zone: str) -> Chart:
    """Each column of pixels keeps its least and greatest sample, so that no spike is lost."""
    width, times = 1100, samples["observed_at"]
    xs = _spread(times.astype("int64").to_numpy(), _LEFT + 16, width - 50).round().astype(int)
    place, y_ticks = _scale(samples["value"].to_numpy())
    moments = pd.date_range(times.iloc[0], times.iloc[-1], periods=6).tz_convert(zone)
    is_long = times.iloc[-1] - times.iloc[0] > pd.Timedelta(days=10)
    labels = moments.strftime("%Y-%m-%d" if is_long else "%Y-%m-%d %H:%M")
    x_ticks = list(zip(np.linspace(xs[0], xs[-1], 6), labels, strict=True))
    points = pd.DataFrame({"x": xs, "y": place(samples["value"].to_numpy()).round()})
    ends = points.groupby("x")["y"].agg(["min", "max"])
    chart = Chart(width, x_ticks, y_ticks, _join(ends.index.repeat(2), ends.to_numpy().ravel()))
    is_flagged = (samples["flag"] != "ok").to_numpy()
    marks = points[is_flagged].dropna().drop_duplicates().to_numpy(int).tolist()
    chart.flagged = "".join(f"M{x} {y}h0" for x, y in marks)
    for flag, own in points[is_flagged].groupby(samples["flag"][is_flagged], observed=True):
        y = chart.height + 10
        chart.lanes.append((y, str(flag), "".join(f"M{x} {y - 9}v11" for x in own["x"].unique())))
    return chart


def _spread(positions: np.ndarray, first: float, last: float) -> np.ndarray:
    low, high = positions.min(), positions.max()
    shares = (positions - low) / (high - low) if high > low else np.full(len(positions), 0.5)
    return (first + shares * (last - first)).round(1)


def _scale(numbers: np.ndarray) -> tuple[Any, list[tuple[float, str]]]:
    """Return the function from a value to its height, and round values to mark."""
    finite = numbers[np.isfinite(numbers)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0, 1)
    high = high if high > low else low + (abs(low) or 1)
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(m * power for m in (1, 2, 5, 10, 20) if (high - low) / (m * power) <= 5)
    marks = np.arange(math.floor(low / step), math.ceil(high / step) + 1) * step

    def place(values: Any) -> Any:
        return np.round(_TOP + _PLOT_HEIGHT * (marks[-1] - values) / (marks[-1] - marks[0]), 1)

    unit, suffix = next(
        u for u in ((1e9, " bn"), (1e6, " M"), (1, "")) if step >= u[0] / 10 or not u[1]
    )
    return place, [(place(mark), f"{mark / unit:,.10g}{suffix}") for mark in marks]


def _join(xs: Any, ys: np.ndarray) -> str:
    steps, is_drawing = [], False
    for x, y in zip(xs, ys, strict=True):
        if not math.isnan(y):
            steps.append(f"{'L' if is_drawing else 'M'}{x:g} {y:g}" + "h0" * (not is_drawing))
        is_drawing = not math.isnan(y)
    return "".join(steps)
