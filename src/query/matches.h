/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "query/filter.h"

#include <gio/gio.h>

typedef struct {
  guint64 size;  /* in the measure of the matches */
  guint64 bytes; /* the same, but allocated bytes when that measure is the count */
  guint32 files;
  DuvetId emblem; /* as a folder's own, among the matches */
} DuvetMatchTotal;

/* A set of files of one snapshot, with totals for its folders. Refcounted and immutable. */
typedef struct {
  DuvetSnapshot *snapshot;
  DuvetMeasure measure;
  guint64 serial;          /* unique in the process */
  guint8 *flags;           /* by id: a file that matches, or a folder that holds one */
  DuvetMatchTotal *totals; /* by folder index */
  _Atomic int references;
} DuvetMatches;

/* The files that pass `filter`, found on all cores. Fails for an owner that is not known. */
DuvetMatches *duvet_matches_find(DuvetSnapshot *snapshot, const DuvetFilter *filter,
                                 DuvetMeasure measure, GCancellable *cancellable, GError **error);

/* The files with these ids. */
DuvetMatches *duvet_matches_of_files(DuvetSnapshot *snapshot, const DuvetId *ids, gsize n_ids,
                                     DuvetMeasure measure);

DuvetMatches *duvet_matches_ref(DuvetMatches *matches);
void duvet_matches_unref(DuvetMatches *matches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DuvetMatches, duvet_matches_unref)
