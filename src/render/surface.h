/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "shade/cushions.h"

#include <cairo.h>

/* An ARGB32 surface that the kernel can fill, with undefined pixels; NULL when memory runs out.
 * The memory of the last few is used again, as touching fresh pages takes longer than shading. */
cairo_surface_t *duvet_surface_new(int width, int height);

DuvetCanvas duvet_surface_canvas(cairo_surface_t *surface);

/* Writes an opaque surface as a PNG file, which is replaced whole or not at all. */
gboolean duvet_surface_save_png(cairo_surface_t *surface, const char *path, GError **error);

void duvet_cairo_set_color(cairo_t *cr, DuvetColor color, double alpha);
