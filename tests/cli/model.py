# SPDX-License-Identifier: GPL-3.0-or-later
"""The layout and the light, written from their formulas and sharing no code with Duvet."""

import math
from fractions import Fraction

STANDARD_LIGHT = {
    "finish": "matte",
    "azimuth": 315,
    "elevation": 55,
    "ambient": 0.15,
    "diffuse": 0.95,
    "gloss": 0.05,
    "shininess": 32,
    "cushion-depth": 1,
}


def worst_ratio(areas, side):
    thickness = sum(areas) / side
    return max(max(area / thickness**2, thickness**2 / area) for area in areas)


def squarify(rect, sizes):
    """In exact fractions, so that a tie is a tie."""
    x0, y0, x1, y1 = rect
    areas = [size * (x1 - x0) * (y1 - y0) / sum(sizes) for size in sizes]
    while areas:
        upright = x1 - x0 >= y1 - y0
        side = min(x1 - x0, y1 - y0)
        row = [areas.pop(0)]
        while areas and worst_ratio([*row, areas[0]], side) <= worst_ratio(row, side):
            row.append(areas.pop(0))
        thickness = sum(row) / side
        start = y0 if upright else x0
        for area in row:
            end = start + area / thickness
            yield (x0, start, x0 + thickness, end) if upright else (start, y0, end, y0 + thickness)
            start = end
        x0, y0 = (x0 + thickness, y0) if upright else (x0, y0 + thickness)


def size_of(path):
    if path.is_dir():
        return sum(map(size_of, path.iterdir()))
    return path.stat().st_size


def children(folder, area):
    """Each child tile's path, number of merged items and size."""
    items = [(path, 0, size_of(path)) for path in folder.iterdir() if size_of(path) > 0]
    items.sort(key=lambda item: (-item[2], item[0].name))
    total = sum(size for _, _, size in items)
    small = [size for _, _, size in items if size * area / total < 6]
    if len(small) < 2:
        return items
    return [*items[: -len(small)], (folder, len(small), sum(small))]


def add_ridge(cushion, rect, height):
    ax, bx, ay, by = cushion
    x0, y0, x1, y1 = rect
    across, down = 4 * height / (x1 - x0), 4 * height / (y1 - y0)
    return [ax - across, bx + across * (x0 + x1), ay - down, by + down * (y0 + y1)]


def lay_out(root, width, height, depth):
    """The tiles of a folder by apparent size, under their path and number of merged items."""
    tiles = {}
    pending = [(root, 0, tuple(map(Fraction, (0, 0, width, height))), [0, 0, 0, 0], 0)]
    while pending:
        path, merged, rect, cushion, ridges = pending.pop()
        area = (rect[2] - rect[0]) * (rect[3] - rect[1])
        items = children(path, area) if path.is_dir() and not merged and area >= 24 else []
        if not items:
            cushion = add_ridge(cushion, rect, depth * 0.16)
        elif len(items) > 1 and path != root:
            cushion = add_ridge(cushion, rect, depth * 0.08 * 0.8**ridges)
            ridges += 1
        name = "/".join(path.relative_to(root).parts)
        tiles[name, merged] = {"leaf": not items, "rect": [*map(float, rect)], "cushion": cushion}
        for (child, count, _), place in zip(items, squarify(rect, [item[2] for item in items])):
            pending.append((child, count, place, cushion, ridges))
    return tiles


def unit(*vector):
    return [part / math.hypot(*vector) for part in vector]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def lamp(n, t):
    return max(0, ((t + 1) / 2 - (n - 1) / n) * n) ** 3


def glass(normal, azimuth):
    turn = azimuth - math.radians(315)
    x = normal[0] * math.cos(turn) + normal[1] * math.sin(turn)
    y = -normal[0] * math.sin(turn) + normal[1] * math.cos(turn)
    z = normal[2]
    body = lamp(5, (2 * x + 6 * z) / 7) + lamp(3, (x + 4 * y + 6 * z) / 8.5)
    shine = lamp(15, (-6 * x - 3 * y + 9 * z) / 11.7) + lamp(17, (-3 * x - 6 * y + 9 * z) / 11.3)
    return 0.3 + 0.7 * body, 0.35 * shine


def mix(level, intensity, white):
    base = level / 255 / 12.92 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4
    value = min(base * intensity + white, 1)
    encoded = 12.92 * value if value <= 0.0031308 else 1.055 * value ** (1 / 2.4) - 0.055
    return round(255 * encoded)


def shade(tile, x, y, light):
    """A pixel of a tile, in the fields of `inspect --json`."""
    ax, bx, ay, by = tile["cushion"]
    normal = unit(-(2 * ax * (x + 0.5) + bx), -(2 * ay * (y + 0.5) + by), 1)
    a, e = math.radians(light["azimuth"]), math.radians(light["elevation"])
    sun = (math.cos(e) * math.sin(a), -math.cos(e) * math.cos(a), math.sin(e))
    if light["finish"] == "flat" or light["cushion-depth"] == 0:
        intensity, white = 1, 0
    elif light["finish"] == "glass":
        intensity, white = glass(normal, a)
    else:
        intensity = light["ambient"] + light["diffuse"] * max(0, dot(normal, sun))
        halfway = unit(sun[0], sun[1], sun[2] + 1)
        white = light["gloss"] * max(0, dot(normal, halfway)) ** light["shininess"]
    rgb = [mix(level, intensity, white) for level in bytes.fromhex(tile["color"][1:])]
    return {"normal": normal, "dot": dot(normal, sun), "intensity": intensity, "rgb": rgb}
