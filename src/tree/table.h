/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Fixed-size rows in refcounted chunks. A copy shares the chunks, and the writer copies a shared
 * chunk before changing a row in it, so a copy never changes and needs no lock. */
typedef struct {
  char **chunks; /* NULL where no row has been written yet */
  guint32 n_chunks;
  guint32 length;
  guint32 row_size;
  guint32 shift; /* log2 of the rows in a chunk */
} DuvetTable;

void duvet_table_init(DuvetTable *table, gsize row_size, guint shift);
void duvet_table_clear(DuvetTable *table);
void duvet_table_share(const DuvetTable *table, DuvetTable *copy);

/* A row that no copy has read yet, for its first write; grows the table to hold it. NULL when
 * memory runs out. */
gpointer duvet_table_claim(DuvetTable *table, guint32 index);

/* A row that copies may be reading, for changing. */
gpointer duvet_table_edit(DuvetTable *table, guint32 index);

#define DUVET_TABLE_ROW(table, Row, shift, index)                                                  \
  ((const Row *)(gconstpointer)(table)->chunks[(index) >> (shift)] +                               \
   ((index) & ((1U << (shift)) - 1)))
