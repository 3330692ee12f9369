/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "layout/treemap.h"

/* Finding tiles. All give an index into the map's tiles, or DUVET_NO_TILE. */

typedef enum {
  DUVET_LEFT,
  DUVET_RIGHT,
  DUVET_UP,
  DUVET_DOWN,
} DuvetDirection;

/* The leaf that owns a pixel. */
guint32 duvet_hit_leaf(const DuvetTreemap *map, int x, int y);

/* The ancestor of `tile` (or itself) that is a child of the first tile. */
guint32 duvet_hit_branch(const DuvetTreemap *map, guint32 tile);

/* The tile of an entry or, if it has none of its own, the leaf that stands for it. */
guint32 duvet_hit_entry(const DuvetTreemap *map, const DuvetWeights *weights, DuvetId id);

/* The tile that shows what `zoom` would fill the map with, or else the leaf that stands for it. */
guint32 duvet_hit_zoom(const DuvetTreemap *map, const DuvetWeights *weights, DuvetZoom zoom);

/* The sibling that lies next to `tile` in a direction. */
guint32 duvet_hit_neighbor(const DuvetTreemap *map, guint32 tile, DuvetDirection direction);
