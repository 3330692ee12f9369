/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/cleanup/pick.h"
#include "query/freed.h"

/* What deleting these picks together would free. Blocks, and changes nothing. Picks that are gone,
 * replaced or not live count nowhere. Fails only when cancelled. */
DuvetFreed *duvet_estimate_freed(const GPtrArray *picks, GCancellable *cancellable, GError **error);
