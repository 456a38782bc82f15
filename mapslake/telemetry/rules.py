"""The rules that flag a tag's samples on their way to gold. None changes or drops a value."""

from collections.abc import Iterable
from datetime import timedelta

import numpy as np

from mapslake.registry.telemetry import TagSpec
from mapslake.telemetry.meters import compute_consumption
from mapslake.telemetry.series import HOUR_US, MICROSECOND, Flag, Series, find_run_starts

_NOISE = 1e-9


def apply_rules(tag: TagSpec, samples: Series, devices: np.ndarray) -> Series:
    """Return one flagged sample per instant."""
    if tag.cumulative:
        series = compute_consumption(samples, devices, tag.rollover)
    else:
        series = _choose_among_devices(samples)
    if tag.min is not None:
        series.object_to(series.numbers < tag.min, Flag.bounds)
    if tag.max is not None:
        series.object_to(series.numbers > tag.max, Flag.bounds)
    sound = np.flatnonzero(~np.isnan(series.numbers) & (series.flags != Flag.bounds))
    if tag.max_change_per_hour:
        jumps = _find_jumps(series[sound], tag.max_change_per_hour)
        series.object_to(sound[jumps], Flag.rate_of_change)
    if tag.stale_after:
        series.object_to(sound[_find_stale(series.numbers[sound], tag.stale_after)], Flag.stale)
    return _interpolate(series, tag.interpolate, tag.interval) if tag.interpolate else series


def compare_with_meters(
    tag: TagSpec, total: Series, meters: Iterable[tuple[TagSpec, Series]]
) -> None:
    """Flag the samples of a zone's total that its meters contradict at the same instant."""
    added, is_whole = np.zeros(len(total)), np.ones(len(total), bool)
    since = _find_span_starts(total)
    for rules, meter in meters:
        is_matched = np.zeros(len(total), bool)
        if len(meter):
            at = meter.instants.searchsorted(total.instants).clip(max=len(meter) - 1)
            is_matched = (meter.instants[at] == total.instants) & meter.is_usable[at]
            if rules.cumulative:
                is_matched &= _find_span_starts(meter)[at] == since
            added[is_matched] += meter.numbers[at[is_matched]]
        is_whole &= is_matched
    excess, size = added - total.numbers, np.abs(total.numbers)
    # Some of the meters are enough to exceed the total, but it takes all to fall short of it.
    is_over = (excess > size * tag.max_excess / 100 + _NOISE) & (is_whole | (added > 0))
    is_under = (-excess > size * tag.max_loss / 100 + _NOISE) & is_whole
    total.object_to(is_over | is_under, Flag.zone_total)


def _find_span_starts(series: Series) -> np.ndarray:
    """Return, for each sample, the instant of the last good reading before it."""
    is_read = (series.flags != Flag.missing.value) & (series.flags != Flag.backwards.value)
    never = np.iinfo(np.int64).min
    return np.maximum.accumulate(np.append(never, np.where(is_read, series.instants, never)))[:-1]


def _choose_among_devices(samples: Series) -> Series:
    if len(find_run_starts(samples.instants)) == len(samples):
        return samples
    samples = samples[np.lexsort((np.isnan(samples.numbers), samples.instants))]
    starts = find_run_starts(samples.instants)
    series = samples[starts]
    lowest, highest = (end.reduceat(samples.numbers, starts) for end in (np.fmin, np.fmax))
    series.object_to(lowest < highest, Flag.duplicate)
    return series


def _find_jumps(series: Series, limit: float) -> np.ndarray:
    def is_far(back: int) -> np.ndarray:
        change = np.abs(series.numbers[back:] - series.numbers[:-back])
        hours = (series.instants[back:] - series.instants[:-back]) / HOUR_US
        return change > limit * hours + _NOISE

    is_jump = np.zeros(len(series), bool)
    is_jump[1:] = is_far(1)
    # The return from a spike is no fault of the sample that returns.
    for position in np.flatnonzero(is_jump[2:] & is_jump[1:-1] & ~is_far(2)) + 2:
        is_jump[position] = not is_jump[position - 1]
    return is_jump


def _find_stale(numbers: np.ndarray, least: int) -> np.ndarray:
    starts = find_run_starts(numbers)
    lengths = np.diff(starts, append=len(numbers))
    is_stale = np.repeat(lengths >= least, lengths)
    is_stale[starts] = False
    return is_stale


def _interpolate(series: Series, longest: timedelta, interval: timedelta | None) -> Series:
    """Fill the gaps between two usable samples: blank cells and, with an interval, absent rows."""
    known = series[series.flags != Flag.missing]
    if len(known) < 2:
        return series
    spans = np.diff(known.instants)
    may_fill = (spans <= longest // MICROSECOND) & known.is_usable[1:] & known.is_usable[:-1]
    may_fill = np.r_[False, may_fill, False]  # By the position of the sample that ends the gap.
    if interval:
        step = interval // MICROSECOND
        is_open = may_fill[known.instants.searchsorted(series.instants[1:])]
        counts = is_open * (np.round(np.diff(series.instants) / step).astype(int) - 1).clip(0)
        nth = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts) + 1
        absent = np.repeat(series.instants[:-1], counts) + nth * step
        blanks = np.full(len(absent), np.nan), np.full(len(absent), Flag.missing, np.int8)
        series = Series.join([series, Series(absent, *blanks)]).sort()
    gaps = (series.flags == Flag.missing) & may_fill[known.instants.searchsorted(series.instants)]
    series.numbers[gaps] = np.interp(series.instants[gaps], known.instants, known.numbers)
    series.flags[gaps] = Flag.interpolated
    return series
