/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tree/store.h"

/* Adds up again each folder that `stale` (a byte a folder) marks, and its ancestors. Clears the
 * marks. */
void duvet_totals_update(DuvetStore *store, guint8 *stale);
