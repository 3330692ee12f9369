/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "layout/squarify.h"

/* Equal sizes make exact ties, which rounding must not break. */
#define TIE (1 + 1e-11)

/* The end of the row that starts at `first`. `span` is the row's length squared, in weight. */
static gsize end_of_row(const double *weights, gsize first, gsize count, double span,
                        double *row_weight)
{
  double sum = 0, least = G_MAXDOUBLE, most = 0, worst = G_MAXDOUBLE / 2;
  gsize end = first;
  for (; end < count; end++) {
    double weight = weights[end];
    least = MIN(least, weight);
    most = MAX(most, weight);
    double thickness = (sum + weight) * (sum + weight) / span;
    double ratio = MAX(most / thickness, thickness / least);
    if (end > first && !(ratio <= worst * TIE))
      break;
    worst = ratio;
    sum += weight;
  }
  *row_weight = sum;
  return end;
}

void duvet_squarify(DuvetRect free_space, const double *weights, gsize count, DuvetRect *rects)
{
  /* What is left from each item on, summed from the small end so that it keeps its precision. It
   * waits in the output until the item is placed. */
  double sum = 0;
  for (gsize i = count; i-- > 0;)
    rects[i].x0 = sum += weights[i];

  for (gsize first = 0; first < count;) {
    double left = rects[first].x0;
    double width = free_space.x1 - free_space.x0, height = free_space.y1 - free_space.y0;
    gboolean upright = width * TIE >= height;
    double length = upright ? height : width, depth = upright ? width : height;
    double row_weight = 0;
    gsize end = end_of_row(weights, first, count, left * length / depth, &row_weight);

    double *near = upright ? &free_space.x0 : &free_space.y0;
    double limit = upright ? free_space.x1 : free_space.y1;
    double far = end == count ? limit : MIN(*near + depth * row_weight / left, limit);
    double start = upright ? free_space.y0 : free_space.x0,
           stop = upright ? free_space.y1 : free_space.x1;
    double from = start, placed = 0;
    for (; first < end; first++) {
      placed += weights[first];
      double to = first + 1 == end ? stop : MIN(start + length * placed / row_weight, stop);
      rects[first] =
          upright ? (DuvetRect){*near, from, far, to} : (DuvetRect){from, *near, to, far};
      from = to;
    }
    *near = far;
  }
}
