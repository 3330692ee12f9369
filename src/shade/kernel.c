/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "shade/kernel.h"

#include "shade/vector.h"

#include <math.h>
#include <string.h>

/* Compiled once for each instruction set, as the function DUVET_KERNEL.
 *
 * It keeps, for each column, the slopes and colour of the patch that is there in the current row.
 * A patch writes its columns once, when it comes into view, and rows are then shaded end to end in
 * full vectors. So a pixel costs the same in a map of tiny tiles as in one of large ones. */

typedef struct {
  float *slope_x, *slope_y, *step_y;
  float *red, *green, *blue;
} Columns;

typedef struct {
  Floats x, y, z;
} Direction;

static Direction direction_of(DuvetVector vector, double factor)
{
  return (Direction){vector_of(vector.x * factor), vector_of(vector.y * factor),
                     vector_of(vector.z * factor)};
}

static void arrive(const DuvetBand *band, const Columns *columns, const DuvetPatch *patch, int y)
{
  float slope_x = patch->slope_x, step_x = patch->step_x, step_y = patch->step_y;
  float slope_y = patch->slope_y + step_y * (float)(y - patch->y0);
  float red = band->linear[duvet_color_channel(patch->color, 0)];
  float green = band->linear[duvet_color_channel(patch->color, 1)];
  float blue = band->linear[duvet_color_channel(patch->color, 2)];
  for (int x0 = patch->x0, x1 = patch->x1, x = x0; x < x1; x++) {
    columns->slope_x[x] = slope_x + step_x * (float)(x - x0);
    columns->slope_y[x] = slope_y;
    columns->step_y[x] = step_y;
    columns->red[x] = red;
    columns->green[x] = green;
    columns->blue[x] = blue;
  }
}

/* sRGB's curve as a cubic in √v, within 0.51 of a level, with the half for rounding added. */
static inline Ints encode(Floats linear)
{
  Floats curved = vector_max(linear, vector_of(0.0025));
  Floats root = curved * vector_rough_rsqrt(curved);
  Floats level = ((56.505323F * root - 139.8905F) * root + 347.164F) * root - 7.776746F;
  level = vector_min(vector_min(level, linear * 3294.6F + 0.5F), vector_of(255));
  return __builtin_convertvector(level, Ints);
}

static inline void store_pixels(const Columns *columns, int x, Floats intensity, Floats highlight,
                                guint32 *row)
{
  Ints red = encode(*(Floats *)&columns->red[x] * intensity + highlight);
  Ints green = encode(*(Floats *)&columns->green[x] * intensity + highlight);
  Ints blue = encode(*(Floats *)&columns->blue[x] * intensity + highlight);
  *(Ints *)&row[x] = (gint32)0xff000000 | red << 16 | green << 8 | blue;
}

/* The slopes in a vector of columns, which it moves on to the next row, and the normal's z. */
static inline Direction next_surface(const Columns *columns, int x)
{
  Floats slope_x = *(Floats *)&columns->slope_x[x], slope_y = *(Floats *)&columns->slope_y[x];
  *(Floats *)&columns->slope_y[x] = slope_y + *(Floats *)&columns->step_y[x];
  return (Direction){slope_x, slope_y, vector_rsqrt(slope_x * slope_x + (slope_y * slope_y + 1))};
}

static inline Floats normal_dot(Direction surface, Direction direction)
{
  return (direction.z - surface.x * direction.x - surface.y * direction.y) * surface.z;
}

static inline Floats power(Floats base, int exponent)
{
  for (; exponent % 2 == 0; exponent /= 2)
    base *= base;
  Floats result = base;
  while ((exponent /= 2) > 0) {
    base *= base;
    if (exponent % 2)
      result *= base;
  }
  return result;
}

static inline __attribute__((always_inline)) void
shade_matte(const DuvetLighting *lighting, Columns columns, int width, guint32 *row, int shininess)
{
  Direction sun = direction_of(lighting->sun, lighting->diffuse),
            halfway = direction_of(lighting->halfway, 1);
  Floats ambient = vector_of(lighting->ambient), gloss = vector_of(lighting->gloss);
  /* In place of 0, whose neighbours would have powers so small that they take the slow path. */
  Floats faintest = vector_of(exp2(-40.0 / shininess));
  for (int x = 0; x < width; x += LANES) {
    Direction surface = next_surface(&columns, x);
    Floats intensity = vector_max(normal_dot(surface, sun) + ambient, ambient);
    Floats highlight = gloss * power(vector_max(normal_dot(surface, halfway), faintest), shininess);
    store_pixels(&columns, x, intensity, highlight, row);
  }
}

static void shade_glass(const DuvetLighting *lighting, Columns columns, int width, guint32 *row)
{
  Direction directions[DUVET_N_LAMPS];
  Floats offsets[DUVET_N_LAMPS], floor = vector_of(lighting->floor);
  for (int i = 0; i < DUVET_N_LAMPS; i++) {
    double gain = cbrt(i < 2 ? 1 - lighting->floor : lighting->sheen);
    directions[i] = direction_of(lighting->lamps[i].direction, gain);
    offsets[i] = vector_of(lighting->lamps[i].offset * gain);
  }
  for (int x = 0; x < width; x += LANES) {
    Direction surface = next_surface(&columns, x);
    Floats sums[2] = {floor, vector_of(0)};
#pragma GCC unroll 4
    for (int i = 0; i < DUVET_N_LAMPS; i++) {
      Floats lamp = vector_max(normal_dot(surface, directions[i]) + offsets[i], vector_of(0));
      sums[i / 2] += lamp * lamp * lamp;
    }
    store_pixels(&columns, x, sums[0], sums[1], row);
  }
}

static void fill_flat(const DuvetBand *band, int y, guint32 *row)
{
  if (y > band->y0)
    memcpy(row, row - band->canvas->stride, band->canvas->width * sizeof *row);
  for (guint32 i = band->row_start[y]; i < band->row_start[y + 1]; i++) {
    const DuvetPatch patch = band->patches[band->arrivals[i]];
    for (int x = patch.x0; x < patch.x1; x++)
      row[x] = 0xff000000 | patch.color;
  }
}

void DUVET_KERNEL(const DuvetBand *band)
{
  const DuvetLighting *lighting = band->lighting;
  const DuvetCanvas *canvas = band->canvas;
  /* The extra vector keeps the columns from falling into the same cache sets. */
  gsize stride = canvas->stride + DUVET_ROW_ALIGNMENT;
  float *space = g_aligned_alloc0(6 * stride, sizeof(float), 64);
  Columns columns = {space,
                     space + stride,
                     space + 2 * stride,
                     space + 3 * stride,
                     space + 4 * stride,
                     space + 5 * stride};
  const int standard_shininess = 32;

  for (int y = band->y0; y < band->y1; y++) {
    guint32 *row = canvas->pixels + (gsize)y * canvas->stride;
    if (lighting->finish == DUVET_FINISH_FLAT) {
      fill_flat(band, y, row);
      continue;
    }
    for (guint32 i = band->row_start[y]; i < band->row_start[y + 1]; i++)
      arrive(band, &columns, &band->patches[band->arrivals[i]], y);
    if (lighting->finish == DUVET_FINISH_GLASS)
      shade_glass(lighting, columns, canvas->width, row);
    else if (lighting->shininess == standard_shininess) /* a constant unrolls the power */
      shade_matte(lighting, columns, canvas->width, row, standard_shininess);
    else
      shade_matte(lighting, columns, canvas->width, row, lighting->shininess);
  }
  g_aligned_free(space);
}
