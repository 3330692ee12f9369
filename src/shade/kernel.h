/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "shade/cushions.h"

/* Between cushions.c and the builds of kernel.c. */

/* Some rows of the canvas, and the patches that come into view at each. */
typedef struct {
  const DuvetLighting *lighting;
  const float *linear; /* each sRGB level in linear light */
  const DuvetCanvas *canvas;
  int y0, y1;
  const DuvetPatch *patches;
  const guint32 *arrivals;  /* indices into `patches` */
  const guint32 *row_start; /* by row: where its arrivals begin; the next row's is their end */
} DuvetBand;

void duvet_kernel_baseline(const DuvetBand *band);
void duvet_kernel_avx2(const DuvetBand *band);
void duvet_kernel_avx512(const DuvetBand *band);
