/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/view.h"

/* Something worked out in the background from a view's content and zoom, and kept up to date: what
 * a list or the legend shows. One computation runs at a time, and the latest request waits. */
typedef struct DuvetDigest DuvetDigest;

typedef struct {
  /* On the main thread: what else the work needs, or NULL. Optional. */
  gpointer (*prepare)(gpointer owner);
  GDestroyNotify free_prepared;
  /* On a thread of its own. */
  gpointer (*compute)(const DuvetViewState *state, gpointer prepared);
  GDestroyNotify free_result;
  /* On the main thread, when the result has changed. */
  void (*ready)(gpointer owner);
} DuvetDigestType;

/* It starts paused. `type` must outlive it. */
DuvetDigest *duvet_digest_new(const DuvetDigestType *type, DuvetView *view, gpointer owner);
void duvet_digest_free(DuvetDigest *digest);

/* While paused it holds no result, and so no snapshot. */
void duvet_digest_set_active(DuvetDigest *digest, gboolean active);

/* For a change in what `prepare` gives. */
void duvet_digest_invalidate(DuvetDigest *digest);

/* NULL until there is one. */
gpointer duvet_digest_result(const DuvetDigest *digest);

/* The state that the result is of. */
const DuvetViewState *duvet_digest_state(const DuvetDigest *digest);

/* Whether ids in the result are ids in the view too. */
gboolean duvet_digest_shares_ids(const DuvetDigest *digest);
