/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/cleanup/estimate.h"
#include "fileops/descent.h"
#include "fileops/refusals.h"

typedef enum {
  DUVET_ACTION_TRASH,
  DUVET_ACTION_DELETE,
  DUVET_ACTION_EMPTY_TRASH,
  DUVET_ACTION_RESTORE, /* only in an outcome */
} DuvetAction;

typedef enum {
  DUVET_VERDICT_READY,
  DUVET_VERDICT_WARNED, /* it is not as it was shown, and goes only if the user confirms */
  DUVET_VERDICT_REFUSED,
  DUVET_VERDICT_GONE,
} DuvetVerdict;

typedef struct {
  DuvetPick *pick;
  DuvetVerdict verdict;
  char *note;             /* why, unless it is ready */
  DuvetContents contents; /* measured again, unfiltered */
  /* private */
  struct statx status;
  GPtrArray *guarded; /* the picks at or under it that were picked as duplicates */
} DuvetReviewItem;

/* The check before a removal, and all that the removal will go by. */
typedef struct {
  DuvetAction action;
  GPtrArray *items; /* DuvetReviewItem by path, without picks inside a folder that goes */
  guint n_going;    /* ready or warned */
  guint n_warned;
  guint64 files; /* these two are of the items that go */
  guint64 allocated;
  DuvetFreed *freed; /* NULL for trashing, which frees nothing */
  /* private */
  GHashTable *picked; /* path → pick, for all the picks */
} DuvetReview;

/* Blocks, and changes nothing. `picks` share a root, except to empty the trash. Fails only when
 * cancelled. */
DuvetReview *duvet_review_picks(const GPtrArray *picks, DuvetAction action,
                                GCancellable *cancellable, GError **error);
void duvet_review_free(DuvetReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DuvetReview, duvet_review_free)

static inline gboolean duvet_review_item_goes(const DuvetReviewItem *item)
{
  return item->verdict == DUVET_VERDICT_READY || item->verdict == DUVET_VERDICT_WARNED;
}

/* For the removal, just before an item goes: fails if it is no longer what the user agreed to, or
 * if a duplicate in it has no equal copy that stays. */
gboolean duvet_review_recheck(const DuvetReview *review, const DuvetReviewItem *item,
                              const DuvetRefusals *refusals, GCancellable *cancellable,
                              GError **error);
