/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Draws each term of the glass finish on a sphere, for the pictures in docs/shading.md. */
#include "render/preview.h"
#include "render/surface.h"
#include "shade/sphere.h"

#include <math.h>

#define SIZE 160

static const char *const terms[] = {"lamp-1", "lamp-2", "lamp-3", "lamp-4", "body", "shine", "sum"};

static DuvetColor color_of(const DuvetShading *shading, guint term)
{
  double body = term < 2 ? shading->lamps[term] : 0,
         shine = term == 2 || term == 3 ? shading->lamps[term] : 0;
  if (term >= DUVET_N_LAMPS) {
    body = g_str_equal(terms[term], "shine") ? 0 : shading->body;
    shine = g_str_equal(terms[term], "body") ? 0 : shading->shine;
  }
  return duvet_color_light(DUVET_PREVIEW_COLOR, body, shine);
}

static gboolean draw(const char *folder, guint term, GError **error)
{
  DuvetLight light = duvet_light_standard();
  light.finish = DUVET_FINISH_GLASS;
  DuvetLighting lighting = duvet_light_on_spheres(&light);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIZE, SIZE);
  DuvetCanvas canvas = duvet_surface_canvas(surface);
  for (int y = 0; y < SIZE; y++) {
    for (int x = 0; x < SIZE; x++) {
      DuvetShading shading = duvet_shade_terms(
          &lighting, duvet_sphere_normal((2.0 * x + 1) / SIZE - 1, (2.0 * y + 1) / SIZE - 1));
      canvas.pixels[y * canvas.stride + x] = 0xff000000 | color_of(&shading, term);
    }
  }
  cairo_surface_mark_dirty(surface);

  cairo_t *cr = cairo_create(surface);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_rectangle(cr, 0, 0, SIZE, SIZE);
  cairo_new_sub_path(cr);
  cairo_arc(cr, SIZE / 2.0, SIZE / 2.0, SIZE / 2.0, 0, 2 * M_PI);
  duvet_cairo_set_color(cr, 0xffffff, 1);
  cairo_fill(cr);
  cairo_destroy(cr);

  g_autofree char *path = g_strdup_printf("%s/%s.png", folder, terms[term]);
  gboolean saved = duvet_surface_save_png(surface, path, error);
  cairo_surface_destroy(surface);
  return saved;
}

int main(int argc, char **argv)
{
  if (argc != 2) {
    g_printerr("Usage: draw-glass-terms FOLDER\n");
    return 2;
  }
  g_autoptr(GError) error = NULL;
  for (guint term = 0; term < G_N_ELEMENTS(terms); term++) {
    if (!draw(argv[1], term, &error)) {
      g_printerr("%s\n", error->message);
      return 1;
    }
  }
  return 0;
}
