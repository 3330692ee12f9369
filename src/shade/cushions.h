/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "shade/reference.h"

#include <gio/gio.h>

#define DUVET_MAX_CANVAS 16384 /* pixels a side */
#define DUVET_ROW_ALIGNMENT 16 /* pixels: the widest vector */

/* A leaf's pixels and its cushion, as slopes at its own corner, which single precision can hold. */
typedef struct {
  guint16 x0, y0, x1, y1; /* half-open; one with no rows is passed over */
  float slope_x, slope_y; /* at the centre of the pixel x0, y0 */
  float step_x, step_y;   /* their change from one pixel to the next */
  DuvetColor color;
} DuvetPatch;

typedef struct {
  guint32 *pixels; /* 0xaarrggbb, aligned to 64 bytes */
  int width, height;
  gsize stride; /* in pixels; a multiple of DUVET_ROW_ALIGNMENT */
} DuvetCanvas;

/* The kernel, built for one instruction set. */
typedef struct DuvetKernel DuvetKernel;

/* Those that this machine can run, the fastest first; NULL past the last. */
const DuvetKernel *duvet_kernel_get(guint index);
const char *duvet_kernel_name(const DuvetKernel *kernel);

/* Fills the canvas on all cores, from patches that cover it exactly once. FALSE when cancelled. */
gboolean duvet_shade_cushions(const DuvetKernel *kernel, const DuvetLighting *lighting,
                              const DuvetPatch *patches, gsize n_patches, const DuvetCanvas *canvas,
                              GCancellable *cancellable);
