/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "query/growth.h"
#include "shade/reference.h"
#include "tree/kind.h"

DuvetColor duvet_palette_kind(DuvetKind kind);

/* From warm for new files to cool for old ones. */
DuvetColor duvet_palette_age(guint band);

/* From orange for growth through grey to blue, which every kind of colour vision tells apart. */
DuvetColor duvet_palette_growth(DuvetGrowthBand band);

/* What is behind the picture. */
DuvetColor duvet_palette_backdrop(gboolean dark);

/* What text on the backdrop is written in. */
DuvetColor duvet_palette_ink(gboolean dark);

/* For a file that a search leaves out: nearly grey, with a trace of `color`. */
DuvetColor duvet_palette_dim(DuvetColor color, gboolean dark);
