/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tree/store.h"

/* Finds the inode row of a hard-linked file while a tree is built. Zeroed, it is empty. */
typedef struct {
  guint32 *slots; /* inode rows, by open addressing: a GHashTable would need a key a file */
  gsize capacity;
  gsize used;
  guint64 seed;
} DuvetLinkIndex;

/* The slot that holds the file's row. If it holds DUVET_NO_ID the file is new, and the caller
 * stores a row there. NULL when memory runs out. */
guint32 *duvet_link_index_slot(DuvetLinkIndex *index, const DuvetStore *store, guint64 device,
                               guint64 inode);
void duvet_link_index_clear(DuvetLinkIndex *index);

/* Gives each file to its link whose path sorts first, marks the folders whose totals that changes
 * in `stale`, and fills the shares. FALSE when memory runs out. */
gboolean duvet_links_settle(DuvetStore *store, guint8 *stale);
