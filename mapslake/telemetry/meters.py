"""Consumption from the readings of a meter's register."""

import numpy as np

from mapslake.telemetry.series import Flag, Series, find_run_starts

ROLLOVER_SHARE = 0.1
"""A fall is a rollover only if it means less than this share of the register was consumed."""
MAX_DIP_READINGS = 1000


def compute_consumption(readings: Series, devices: np.ndarray, rollover: float | None) -> Series:
    """Give each reading what was consumed since the same meter's reading before it."""
    devices = _fill_unknown(devices)
    if (devices == devices[:1]).all():
        return _subtract(readings, rollover)
    meters = [_subtract(readings[devices == device], rollover) for device in np.unique(devices)]
    series = Series.join(meters).sort()
    series.object_to(np.flatnonzero(series.flags == Flag.first_reading)[1:], Flag.replaced)
    # Where the old meter's last reading and the new one's first share an instant, nothing is lost.
    series = series[np.lexsort((np.isnan(series.numbers), series.instants))]
    starts = find_run_starts(series.instants)
    merged = series[starts]
    totals = np.add.reduceat(np.nan_to_num(series.numbers), starts)
    return Series(merged.instants, np.where(np.isnan(merged.numbers), np.nan, totals), merged.flags)


def _fill_unknown(devices: np.ndarray) -> np.ndarray:
    """A reading with no serial number is of the newest meter so far."""
    if devices.all() or not devices.any():
        return devices
    codes, firsts = np.unique(devices, return_index=True)
    arrivals = np.sort(firsts[codes > 0])
    newest = arrivals[(arrivals.searchsorted(np.arange(len(devices))) - 1).clip(0)]
    return np.where(devices > 0, devices, devices[newest])


def _subtract(readings: Series, rollover: float | None) -> Series:
    series = Series(readings.instants, np.full(len(readings), np.nan), readings.flags.copy())
    valid = np.flatnonzero(~np.isnan(readings.numbers))
    is_misread = _find_misread(readings.numbers[valid], rollover)
    series.object_to(valid[is_misread], Flag.backwards)
    valid = valid[~is_misread]
    steps, later = np.diff(readings.numbers[valid]), valid[1:]
    if rollover:
        has_wrapped = _has_wrapped(steps, rollover)
        steps[has_wrapped] += rollover
        series.object_to(later[has_wrapped], Flag.rollover)
    # Subtracting large readings leaves binary noise in the last digits.
    series.numbers[later] = np.where(steps < 0, np.nan, steps.round(7))
    series.object_to(later[steps < 0], Flag.replaced)
    series.flags[valid[:1]] = Flag.first_reading
    return series


def _has_wrapped(steps: np.ndarray, rollover: float) -> np.ndarray:
    return (-rollover < steps) & (steps + rollover < rollover * ROLLOVER_SHARE)


def _find_misread(readings: np.ndarray, rollover: float | None) -> np.ndarray:
    """Find the readings that the register's later course disowns: a spike, or a dip."""
    is_misread = np.zeros(len(readings), bool)
    for fall in np.flatnonzero(np.diff(readings) < 0) + 1:
        if is_misread[fall]:
            continue
        high, low = readings[fall - 1], readings[fall]
        ahead = readings[fall : fall + MAX_DIP_READINGS]
        back = int((ahead >= high).argmax())
        # A new meter also passes the old one's reading in the end, but not at a leap.
        is_dip = back > 0 and ahead[back] - ahead[back - 1] > (high - low) / 2
        is_spike = fall > 1 and low >= readings[fall - 2] and not is_misread[fall - 2]
        if is_dip and not (is_spike and back > 1):
            has_wrapped = rollover and _has_wrapped(low - high, rollover) and back > 1 and low > 0
            is_misread[fall : fall + back] = not has_wrapped
        elif is_spike:
            is_misread[fall - 1] = True
    return is_misread
