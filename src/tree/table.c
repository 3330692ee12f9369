/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tree/table.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
  _Atomic gint64 references;
  char rows[];
} Chunk;

static Chunk *chunk_of(char *rows)
{
  return (Chunk *)(gpointer)(rows - offsetof(Chunk, rows));
}

static gsize chunk_bytes(const DuvetTable *table)
{
  return sizeof(Chunk) + ((gsize)table->row_size << table->shift);
}

static void chunk_release(char *rows)
{
  if (rows && --chunk_of(rows)->references == 0)
    g_free(chunk_of(rows));
}

static gpointer row_at(const DuvetTable *table, guint32 index)
{
  return table->chunks[index >> table->shift] +
         (gsize)(index & ((1U << table->shift) - 1)) * table->row_size;
}

void duvet_table_init(DuvetTable *table, gsize row_size, guint shift)
{
  *table = (DuvetTable){.row_size = row_size, .shift = shift};
}

void duvet_table_clear(DuvetTable *table)
{
  for (guint32 i = 0; i < table->n_chunks; i++)
    chunk_release(table->chunks[i]);
  g_free(table->chunks);
  duvet_table_init(table, table->row_size, table->shift);
}

void duvet_table_share(const DuvetTable *table, DuvetTable *copy)
{
  *copy = *table;
  copy->chunks = g_memdup2(table->chunks, table->n_chunks * sizeof(char *));
  for (guint32 i = 0; i < table->n_chunks; i++)
    if (table->chunks[i])
      chunk_of(table->chunks[i])->references++;
}

gpointer duvet_table_claim(DuvetTable *table, guint32 index)
{
  guint32 slot = index >> table->shift;
  if (slot >= table->n_chunks) {
    guint32 n_chunks = slot + slot / 4 + 1;
    char **chunks = g_try_renew(char *, table->chunks, n_chunks);
    if (!chunks)
      return NULL;
    memset(chunks + table->n_chunks, 0, (n_chunks - table->n_chunks) * sizeof(char *));
    table->chunks = chunks;
    table->n_chunks = n_chunks;
  }
  if (!table->chunks[slot]) {
    Chunk *chunk = g_try_malloc(chunk_bytes(table));
    if (!chunk)
      return NULL;
    atomic_init(&chunk->references, 1);
    table->chunks[slot] = chunk->rows;
  }
  table->length = MAX(table->length, index + 1);
  return row_at(table, index);
}

gpointer duvet_table_edit(DuvetTable *table, guint32 index)
{
  char **rows = &table->chunks[index >> table->shift];
  if (chunk_of(*rows)->references > 1) {
    Chunk *copy = g_malloc(chunk_bytes(table));
    atomic_init(&copy->references, 1);
    memcpy(copy->rows, *rows, chunk_bytes(table) - sizeof(Chunk));
    chunk_release(*rows);
    *rows = copy->rows;
  }
  return row_at(table, index);
}
