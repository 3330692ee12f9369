/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "layout/squarify.h"
#include "shade/reference.h"

#include <cairo.h>

/* Text placed over a picture. It does not depend on light or colour, so a relight paints the same
 * labels again. */

typedef struct {
  cairo_surface_t *mask; /* owned; NULL for a piece that is left out */
  int x, y;
} DuvetLabelPiece;

typedef struct {
  DuvetBox box;
  double plate; /* the opacity of a dark plate under white text; at 0, the ink suits the pixels */
  DuvetLabelPiece name, size;
} DuvetLabel;

/* An array of DuvetLabel that owns their masks. */
GArray *duvet_labels_new(void);

void duvet_label_clear(DuvetLabel *label);

/* The first label that `box` overlaps, or NULL. */
const DuvetLabel *duvet_labels_find_overlap(const GArray *labels, guint n_labels,
                                            const DuvetBox *box);

/* Name over size, each centred, with the middle of the pair at x, y. Takes both masks. */
DuvetLabel duvet_label_stacked(cairo_surface_t *name, cairo_surface_t *size, int x, int y);

void duvet_labels_paint(const GArray *labels, cairo_surface_t *surface);

void duvet_cairo_rounded_box(cairo_t *cr, double x, double y, double width, double height,
                             double radius);
