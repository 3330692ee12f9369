/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "render/scene.h"

/* Labels (see labels.h) for the top two levels of folders and for every file with room for one. No
 * two overlap, and each lies inside its tile. */
GArray *duvet_treemap_labels(const DuvetScene *scene, const DuvetTreemap *map,
                             GCancellable *cancellable);
