"""Turns gradients into steps: Adam, if wished along the gradients' principal axes, as SOAP does."""

import numpy as np

from engine.network import Floats


class Adam:
    """For one array of weights, which it changes in place."""

    MEMORY = 0.995

    def __init__(self, weights: Floats) -> None:
        self.weights, self.steps = weights, 0
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, slope: Floats, rate: float, decay: float) -> None:
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean)
        self.weights -= rate * (self._direction(slope, self.mean) + decay * self.weights)

    def _direction(self, slope: Floats, mean: Floats) -> Floats:
        self.square += (1 - self.MEMORY) * (slope * slope + 1e-16 - self.square)
        size: Floats = np.sqrt(self.square / (1 - self.MEMORY**self.steps))
        return mean / size


class RotatedAdam(Adam):
    """For a matrix. Where features go together, plain Adam is slow to tell them apart, and this is not."""

    MEMORY = 0.98

    def __init__(self, weights: Floats) -> None:
        super().__init__(weights)
        self.spreads = [np.zeros((size, size), weights.dtype) for size in weights.shape]
        self.axes = self.spreads

    def _direction(self, slope: Floats, mean: Floats) -> Floats:
        for spread, side in zip(self.spreads, (slope, slope.T), strict=True):
            spread += (1 - self.MEMORY) * (side @ side.T - spread)
        if self.steps.bit_count() == 1 or self.steps % 50 == 0:
            self.axes = [np.linalg.eigh(spread)[1] for spread in self.spreads]
        rows, columns = self.axes
        return rows @ super()._direction(rows.T @ slope @ columns, rows.T @ mean @ columns) @ columns.T
