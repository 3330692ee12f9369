/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "layout/packing.h"

#include <math.h>

#define GAP 1.01      /* so that no pixel is touched by two rims */
#define STRIP_WIDTH 8 /* pixels */
/* A column that had no room is tried again only for a disc this much smaller. */
#define RETRY_BELOW 0.93

typedef struct {
  double from, to;
} Span;

typedef struct {
  DuvetSphere disc;
  guint first_strip;
} Placed;

struct DuvetPacking {
  DuvetRect plot;
  GPtrArray *strips; /* for each vertical strip, an array of the Placed that reach into it */
  double *refused;   /* by pixel column: the smallest radius that found no room there */
  GArray *blocked;   /* scratch, of Span */
};

DuvetPacking *duvet_packing_new(DuvetRect plot)
{
  DuvetPacking *self = g_new(DuvetPacking, 1);
  int columns = (int)plot.x1 + 2;
  *self = (DuvetPacking){plot, g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                         g_new(double, columns), g_array_new(FALSE, FALSE, sizeof(Span))};
  for (int x = 0; x < columns; x++) {
    self->refused[x] = G_MAXFLOAT;
    if (x % STRIP_WIDTH == 0)
      g_ptr_array_add(self->strips, g_array_new(FALSE, FALSE, sizeof(Placed)));
  }
  return self;
}

void duvet_packing_free(DuvetPacking *self)
{
  g_ptr_array_unref(self->strips);
  g_array_unref(self->blocked);
  g_free(self->refused);
  g_free(self);
}

static guint strip_at(const DuvetPacking *self, double x)
{
  return (guint)CLAMP(x / STRIP_WIDTH, 0, self->strips->len - 1);
}

static int compare_spans(gconstpointer a, gconstpointer b)
{
  double from_a = ((const Span *)a)->from, from_b = ((const Span *)b)->from;
  return (from_a > from_b) - (from_a < from_b);
}

/* The heights at which a disc centred on `x` would touch another, from the top down. */
static void find_blocked(DuvetPacking *self, double x, double radius)
{
  guint first = strip_at(self, x - radius - GAP), last = strip_at(self, x + radius + GAP);
  g_array_set_size(self->blocked, 0);
  for (guint strip = first; strip <= last; strip++) {
    const GArray *discs = self->strips->pdata[strip];
    for (guint i = 0; i < discs->len; i++) {
      const Placed *other = &g_array_index(discs, Placed, i);
      double reach = radius + other->disc.radius + GAP, across = other->disc.x - x;
      if (strip != MAX(first, other->first_strip) || fabs(across) >= reach)
        continue;
      double half = sqrt(reach * reach - across * across);
      Span span = {other->disc.y - half, other->disc.y + half};
      g_array_append_val(self->blocked, span);
    }
  }
  g_array_sort(self->blocked, compare_spans);
}

static gboolean try_column(DuvetPacking *self, double x, DuvetSphere *sphere)
{
  double radius = sphere->radius, middle = (self->plot.y0 + self->plot.y1) / 2;
  if (x - radius < self->plot.x0 || x + radius > self->plot.x1 ||
      radius > self->refused[(int)x] * RETRY_BELOW)
    return FALSE;

  find_blocked(self, x, radius);
  double from = self->plot.y0 + radius, bottom = self->plot.y1 - radius, best = INFINITY;
  for (guint i = 0; i <= self->blocked->len; i++) {
    Span next =
        i < self->blocked->len ? g_array_index(self->blocked, Span, i) : (Span){bottom, bottom};
    double to = MIN(next.from, bottom), y = CLAMP(middle, from, to);
    if (from <= to && fabs(y - middle) < fabs(best - middle))
      best = y;
    from = MAX(from, next.to);
  }
  if (isinf(best)) {
    self->refused[(int)x] = radius;
    return FALSE;
  }
  sphere->x = x;
  sphere->y = best;
  return TRUE;
}

gboolean duvet_packing_add(DuvetPacking *self, DuvetSphere *sphere)
{
  double radius = sphere->radius, step = MAX(1, floor(radius / 8));
  double home = CLAMP(sphere->x, self->plot.x0 + radius + 1e-9, self->plot.x1 - radius - 1e-9);
  int most_steps = (int)((self->plot.x1 - self->plot.x0) / step);
  gboolean placed = try_column(self, home, sphere);
  for (int i = 1; !placed && i <= most_steps; i++)
    placed = try_column(self, home + i * step, sphere) || try_column(self, home - i * step, sphere);
  if (!placed)
    return FALSE;

  Placed disc = {*sphere, strip_at(self, sphere->x - radius)};
  for (guint strip = disc.first_strip; strip <= strip_at(self, sphere->x + radius); strip++)
    g_array_append_val(self->strips->pdata[strip], disc);
  return TRUE;
}
