"""Makes training images: each digit is a few pen strokes, bent at random as a hand would bend them."""

import numpy as np
from scipy.interpolate import make_interp_spline

SIDE = 28  # of an image
BOX = 20  # the longer side of the digit within it

# The ways to write each digit, on a grid of 10 by 10 with y downwards. A stroke is a smooth curve through its points,
# each written "xy". A bar starts a new stroke, and so makes a corner.
STYLES = [
    ["50 22 26 49 77 83 50", "50 31 15 38 59 78 85 71 40", "60 32 26 49 77 73 51 31"],
    ["50 59", "50 59", "23 50|50 59", "32 50|50 59|29 89", "15 60|60 69", "41 50|50 59"],
    ["22 40 71 73 56 19|19 89", "21 50 72 55 29|29 58 89", "22 50 72 66 39 18 37 68 89", "20 60 72 28|28 49 88"],
    ["21 50 72 44|44 76 68 49 18", "20 70|70 44|44 76 68 49 28", "20 61 63 34|34 65 77 59 29"],
    ["60 16|16 86|60 69", "20 25|25 85|70 79", "40 16|16 86|63 69", "20 24 45 74|70 79", "30 15|15 84|61 59"],
    ["80 30|30 24|24 54 76 68 49 18", "70 20|20 24|24 53 75 77 59 28", "80 31|31 34|34 65 77 49 28"],
    ["70 41 25 28 59 77 65 45 27", "60 33 27 49 78 76 55 26", "71 50 23 27 49 77 64 25", "50 24 28 59 87 65 46 49"],
    ["10 80|80 39", "10 80|80 49|35 85", "12 10|10 80|80 49", "21 70|70 64 59", "10 41 80|80 54 49"],
    ["71 50 21 33 66 78 49 28 36 63 71", "50 32 54 72 50|54 26 38 59 78 76 54", "70 40 22 55 67 49 27 45 80"],
    ["71 50 22 34 54 72|71 69", "71 50 22 34 54 72|71 75 68 49 28", "71 40 22 44 72|70 49", "73 45 23 31 50 72 75 58 39"],
]


def pen_points(style, rng):
    """Points along the strokes of one handwritten digit, fitted into the middle of the image."""
    # A point that two strokes share moves as one, nearly.
    shifts = rng.normal(0, 0.35, (10, 10, 2))
    curves = []
    for stroke in style.split("|"):
        grid = np.array([[int(c) for c in point] for point in stroke.split()])
        knots = grid + shifts[grid[:, 0], grid[:, 1]] + rng.normal(0, 0.15, grid.shape)
        spline = make_interp_spline(np.linspace(0, 1, len(knots)), knots, k=min(2, len(knots) - 1))
        curves.append(spline(np.linspace(rng.normal(0, 0.025), rng.normal(1, 0.025), 20 + 8 * len(knots))))
    points = np.concatenate(curves)
    points += 0.4 * np.sin(points @ rng.normal(0, 0.4, (2, 2)) + rng.uniform(0, 7, 2))
    points = points @ np.array([[rng.uniform(0.6, 1.35), rng.normal(0, 0.12)], [rng.normal(0, 0.2), 1]])
    low, high = points.min(0), points.max(0)
    return (points - (low + high) / 2) / (high - low).max()


def render(digit, rng):
    radius = rng.uniform(0.6, 2.1)
    size = BOX * rng.uniform(0.92, 1.05) - 2 * radius
    points = pen_points(rng.choice(STYLES[digit]), rng) * size + SIDE / 2 + rng.normal(0, 0.4, 2)
    dx, dy = ((np.arange(SIDE) + 0.5 - points.T[:, :, None]) ** 2).astype(np.float32)
    distance = np.sqrt((dy[:, :, None] + dx[:, None, :]).min(0))
    return np.clip((radius - distance) / rng.uniform(1, 1.8) + 0.5, 0, 1).astype(np.float32)


def dataset(count, seed):
    rng = np.random.default_rng(seed)
    labels = rng.integers(10, size=count)
    return np.stack([render(label, rng) for label in labels]), labels
