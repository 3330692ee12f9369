/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "render/frame.h"

#include <gtk/gtk.h>

/* Outlines over the map. They are a widget of their own, so that moving one redraws no map. */
#define DUVET_TYPE_MARKS (duvet_marks_get_type())
G_DECLARE_FINAL_TYPE(DuvetMarks, duvet_marks, DUVET, MARKS, GtkWidget)

typedef enum {
  DUVET_MARK_ENTRANCE, /* the folder that a click would enter */
  DUVET_MARK_HOVER,
  DUVET_MARK_SELECTION,
  DUVET_MARK_FOCUS, /* round the whole map, whichever tile is given */
  DUVET_N_MARKS,
} DuvetMark;

/* `tiles` has a tile of `frame` for each mark, or DUVET_NO_TILE. With no frame there are none. */
void duvet_marks_set(DuvetMarks *marks, const DuvetFrame *frame,
                     const guint32 tiles[DUVET_N_MARKS]);
