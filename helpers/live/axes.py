"""The frame around a plot: its title, legend, grid, ticks and axis labels."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from helpers.live import svg
from helpers.palette import INK

Limits = tuple[float, float]
Ticks = Mapping[float, str] | Sequence[float] | None
Labelled = tuple[tuple[float, str], ...]
TICK_SIZE = 12


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Axis(NamedTuple):
    limits: Limits
    label: str
    ticks: Labelled


def axis(limits: Limits, label: str, ticks: Ticks) -> Axis:
    low, high = float(limits[0]), float(limits[1])
    if not low < high:
        raise ValueError(f"An axis must run from low to high, not from {low} to {high}.")
    if ticks is None:
        labelled = round_ticks(low, high)
    elif isinstance(ticks, Mapping):
        labelled = tuple(ticks.items())
    else:
        labelled = tuple((tick, f"{tick:,.10g}".replace("-", "−")) for tick in ticks)
    return Axis((low, high), label, labelled)


@lru_cache(maxsize=256)
def round_ticks(low: float, high: float) -> Labelled:
    """Up to seven ticks, at multiples of 1, 2 or 5."""
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) < 7)
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return tuple((k * step, svg.number(k * step, decimals)) for k in steps)


def heading(width: int, title: str, legend: tuple[tuple[str, str], ...]) -> tuple[str, float]:
    """The title and the legend beneath it, and the height they take."""
    parts = [svg.text(8, 12, title, anchor="start", size=14, kind="mc-bold")] if title else []
    x, y = 8.0, 33 if title else 12
    for words, color in legend:
        needed = 16 + svg.text_width(words, TICK_SIZE)
        if x + needed > width:
            x, y = 8, y + 18
        parts.append(svg.stroke(f"M{x + 5:.1f} {y}z", color, 9))
        parts.append(svg.text(x + 14, y, words, anchor="start", size=TICK_SIZE))
        x += needed + 12
    return "".join(parts), y + 16 if legend else y - 3


@lru_cache(maxsize=256)
def frame(
    width: int, height: int, title: str, legend: tuple[tuple[str, str], ...], x: Axis, y: Axis, equal: bool
) -> tuple[str, Box]:
    """Everything around the marks, and the box that is left for them."""
    head, top = heading(width, title, legend)
    widest_tick = max((svg.text_width(words, TICK_SIZE) for _, words in y.ticks), default=0)
    left = 10 + widest_tick + (22 if y.label else 0.05 * widest_tick)  # a wide font overruns the estimate
    right = width - max(12, svg.text_width(x.ticks[-1][1], TICK_SIZE) / 2 if x.ticks else 0)
    bottom = height - 8.0 - (16 if x.ticks else 0) - (20 if x.label else 0)
    (x_low, x_high), (y_low, y_high) = x.limits, y.limits
    if equal:
        scale = min((right - left) / (x_high - x_low), (bottom - top) / (y_high - y_low))
        spare = (right - left - scale * (x_high - x_low)) / 2
        left, right, bottom = left + spare, right - spare, top + scale * (y_high - y_low)

    words, grid, zero = [], "", ""
    for value, label in x.ticks:
        at = left + (value - x_low) / (x_high - x_low) * (right - left)
        words.append(svg.text(at, bottom + 13, label, size=TICK_SIZE, kind="mc-quiet"))
        grid += (rule := f"M{at:.1f} {top:.1f}V{bottom:.1f}")
        zero += rule if label.strip("0.") == "" else ""
    for value, label in y.ticks:
        at = bottom - (value - y_low) / (y_high - y_low) * (bottom - top)
        words.append(svg.text(left - 6, at, label, anchor="end", size=TICK_SIZE, kind="mc-quiet"))
        grid += (rule := f"M{left:.1f} {at:.1f}H{right:.1f}")
        zero += rule if label.strip("0.") == "" else ""
    if x.label:
        words.append(svg.text((left + right) / 2, bottom + (33 if x.ticks else 16), x.label))
    if y.label:
        turned = f"translate({left - widest_tick - 21:.1f} {(top + bottom) / 2:.1f}) rotate(-90)"
        words.append(f'<g transform="{turned}">{svg.text(0, 0, y.label)}</g>')
    if grid:
        grid += f"M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}z"
    lines = svg.stroke(grid, INK, 1, 0.1) + svg.stroke(zero, INK, 1, 0.35)
    return head + lines + "".join(words), Box(left, top, right, bottom)
