/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "fileops/target.h"

/* Visits an entry and all under it by descriptors, each folder after its content. It follows no
 * link, enters no mount, and keeps only a few descriptors open at any depth:
 *
 *   g_auto(DuvetDescent) descent = duvet_descent_start(&hold);
 *   while (duvet_descent_next(&descent)) ... */
typedef struct {
  int parent; /* with `name`, the current entry; both are borrowed until the next step */
  const char *name;
  GString *path; /* relative to the entry that it started at */
  struct statx status;
  /* 0 or an errno, and then only `path` is valid: EXDEV for a mount, ESTALE for a folder that was
   * moved or replaced meanwhile. */
  int error;
  /* private */
  const DuvetHold *top;
  GArray *levels;
  gboolean started;
} DuvetDescent;

DuvetDescent duvet_descent_start(const DuvetHold *top);
gboolean duvet_descent_next(DuvetDescent *descent);
void duvet_descent_clear(DuvetDescent *descent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DuvetDescent, duvet_descent_clear)

/* The names in the folder at `path`, which is no link; none if it cannot be read. */
GStrv duvet_folder_list(const char *path);

/* What an entry holds, with itself. A hard-linked file's bytes count once. */
typedef struct {
  guint64 files;
  guint64 allocated;
  guint64 apparent;
  gint64 newest;       /* the latest mtime */
  gboolean incomplete; /* some of it could not be read */
} DuvetContents;

DuvetContents duvet_contents_measure(const DuvetHold *top, GCancellable *cancellable);
