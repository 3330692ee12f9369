/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "query/zoom.h"
#include "tree/snapshot.h"

/* Where the user has been, for Back and Forward. Places are kept by path, so they outlast a rescan.
 * Zeroed, it is empty. */
typedef struct {
  GQueue behind;
  GQueue ahead;
} DuvetTrail;

void duvet_trail_clear(DuvetTrail *trail);

/* Notes that `here` is being left for somewhere new. */
void duvet_trail_leave(DuvetTrail *trail, const DuvetSnapshot *snapshot, DuvetZoom here);

/* The place before or after `here`; `here` itself if there is none. */
DuvetZoom duvet_trail_step(DuvetTrail *trail, const DuvetSnapshot *snapshot, DuvetZoom here,
                           gboolean forward);

/* Where Up leads from `here`. */
DuvetZoom duvet_trail_above(const DuvetTrail *trail, const DuvetSnapshot *snapshot, DuvetZoom here);

/* The folder at `path`, or the nearest one above it that exists. */
DuvetZoom duvet_trail_resolve(const DuvetSnapshot *snapshot, const char *path, DuvetZoom run);
