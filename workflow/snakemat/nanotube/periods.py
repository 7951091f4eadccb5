"""Find the periods of a quantity on a lattice of whole numbers. Nothing here knows about tubes.

The quantity is taken to be a smooth trend plus waves with smooth amplitudes. Waves are added one
at a time, each from the highest peak in the spectrum of what is still unexplained, and kept if they
clearly lower the leave-one-out error. A frequency is in cycles per step along each column.
"""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from scipy import fft, linalg, optimize, spatial

MOST_WAVES = 12
MOST_ROWS = 1200
LONGEST_WHOLE_PERIOD = 24
LEAST_GAIN = 0.025  # in mean error, as a share of a standard deviation
# A lone wave has a coherence of about 0.5. An irregular corner of the data also makes a peak, but
# one of less than a tenth of that.
LEAST_COHERENCE = 0.05
_LARGEST_SPECTRUM = 2**20
_PADDING = 4


def waves(points: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """Rows × (the cosine of each frequency, then the sine of each)."""
    phases = 2 * np.pi * (points @ frequencies.T % 1)
    return np.hstack([np.cos(phases), np.sin(phases)])


class _Smoother:
    """Kernel ridge regression on a smooth trend plus waves of smooth amplitude."""

    def __init__(self, points: np.ndarray, y: np.ndarray) -> None:
        self.points, self.y = points, (y - y.mean()) / y.std()
        scaled = points / (np.ptp(points, axis=0) + 1)
        squares = spatial.distance.cdist(scaled, scaled, "sqeuclidean") / points.shape[1]
        self.smooth = np.exp(-squares / (2 * 0.6**2)) + 0.05 * np.exp(-squares / (2 * 0.15**2))

    def residuals(self, frequencies: np.ndarray) -> np.ndarray:
        """Each row's error when it is left out of the fit, in standard deviations."""
        phases = waves(self.points, frequencies)
        kernel = self.smooth * (1 + phases @ phases.T) + 1e-3 * np.eye(len(self.y))
        inverse = linalg.inv(kernel)
        return inverse @ self.y / np.diag(inverse)

    def error(self, frequencies: np.ndarray) -> float:
        return float(np.abs(self.residuals(frequencies)).mean())


def _grids(spans: np.ndarray) -> Iterator[np.ndarray]:
    """Shapes of the spectra to search: fine ones where they fit, and every short whole period."""
    fine = np.where(spans > 1, np.minimum(_PADDING * spans, _LARGEST_SPECTRUM), 1).astype(float)
    if fine.prod() <= _LARGEST_SPECTRUM:
        yield fine.astype(int)
        return
    for period in range(2, LONGEST_WHOLE_PERIOD + 1):
        if period ** len(spans) <= _LARGEST_SPECTRUM:
            yield np.full(len(spans), period)
    for count in (1, 2, 3):
        for chosen in itertools.combinations(range(len(spans)), count):
            shape = np.where(np.isin(np.arange(len(spans)), chosen), fine, 1)
            if shape.prod() <= _LARGEST_SPECTRUM / math.comb(len(spans), count) or count == 1:
                yield shape.astype(int)


def _strongest(points: np.ndarray, values: np.ndarray, known: np.ndarray) -> np.ndarray | None:
    """The highest peak that is neither the trend nor a known wave, if it stands above chance."""
    spans = np.ptp(points, axis=0) + 1
    taken = np.vstack([np.zeros(len(spans)), known, -known])
    best, highest = None, 0.0
    for shape in _grids(spans):
        grid = np.zeros(shape[shape > 1])
        if not grid.ndim:
            continue
        np.add.at(grid, tuple((points % shape)[:, shape > 1].T), values)
        power = np.abs(fft.fftn(grid)).ravel() ** 2 / (values @ values)
        chance = math.log(grid.size) + 2
        peaks = np.flatnonzero(power > max(highest, chance, LEAST_COHERENCE * len(values)))
        for peak in peaks[np.argsort(-power[peaks], kind="stable")]:
            frequency = np.array(np.unravel_index(peak, shape)) / shape
            cycles_apart = np.abs((frequency - taken + 0.5) % 1 - 0.5) * spans
            if cycles_apart.max(axis=1).min() >= 1.5:
                best, highest = frequency, power[peak]
                break
    return best


def _candidates(points: np.ndarray, values: np.ndarray, rough: np.ndarray) -> list[np.ndarray]:
    """The shortest whole period near a peak, if there is one, and the peak's exact position."""
    spans = np.ptp(points, axis=0) + 1

    def weakness(cycles: np.ndarray) -> float:
        total = values @ np.exp(2j * np.pi * points @ (rough + cycles / spans))
        return -(abs(total) ** 2) / (values @ values) / len(values)

    search = optimize.minimize(weakness, np.zeros(len(spans)), bounds=[(-0.5, 0.5)] * len(spans))
    sharp = rough + search.x / spans
    for period in range(2, LONGEST_WHOLE_PERIOD + 1):
        whole = np.round(sharp * period) / period
        # Long periods lie close together, so it takes more to believe in one.
        if (np.abs(whole - sharp) * spans).max() < min(0.4, 1.2 / period):
            return [whole, sharp]
    return [sharp]


def _collect(smoother: _Smoother) -> np.ndarray:
    points, found = smoother.points, np.empty((0, smoother.points.shape[1]))
    while len(found) < MOST_WAVES:
        residuals = smoother.residuals(found)
        limit = 5 * np.quantile(np.abs(residuals), 0.95)  # a wild row must not drown the rest
        values = np.clip(residuals, -limit, limit)
        if (
            np.abs(values).mean() < LEAST_GAIN
            or (peak := _strongest(points, values, found)) is None
        ):
            break
        *whole, sharp = (np.vstack([found, wave]) for wave in _candidates(points, values, peak))
        about_as_good = whole and smoother.error(whole[0]) <= 1.05 * smoother.error(sharp)
        found = whole[0] if about_as_good else sharp
    return found


def _prune(smoother: _Smoother, found: np.ndarray) -> np.ndarray:
    """A wave's worth shows only once the others are in, so it is judged afterwards."""
    while len(found):
        fewer = min((np.delete(found, i, axis=0) for i in range(len(found))), key=smoother.error)
        if smoother.error(fewer) - smoother.error(found) >= LEAST_GAIN:
            break
        found = fewer
    return found


def find_frequencies(points: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Waves × columns, each within (−½, ½]. A quantity with no period has none."""
    if len(y) > MOST_ROWS:
        sample = np.random.default_rng(0).choice(len(y), MOST_ROWS, replace=False)
        points, y = points[sample], y[sample]
    if not np.ptp(y):
        return np.empty((0, points.shape[1]))
    # A column that only holds multiples of 5 would otherwise have five equal peaks for each wave.
    points = points - points.min(axis=0)
    strides = np.maximum(np.gcd.reduce(points, axis=0), 1)
    points = points // strides
    smoother = _Smoother(points, y)
    found = _prune(smoother, _collect(smoother))
    return (0.5 - (0.5 - found) % 1) / strides
