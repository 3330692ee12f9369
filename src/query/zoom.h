/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tree/types.h"

/* What fills the map: a folder, or, to look into its small items, a run of its children. */
typedef struct {
  DuvetId folder;
  guint32 first; /* a rank among its children, largest first */
  guint32 count; /* 0 for the whole folder */
} DuvetZoom;

static inline gboolean duvet_zoom_equal(DuvetZoom a, DuvetZoom b)
{
  return a.folder == b.folder && a.first == b.first && a.count == b.count;
}
