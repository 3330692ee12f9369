/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "query/weights.h"

/* The `limit` largest files under the folder `top` that `weights` includes, as an array of DuvetId:
 * largest first, ties by path. They are ranked in bytes whatever the measure. */
GArray *duvet_largest_files(const DuvetWeights *weights, DuvetId top, guint32 limit);
