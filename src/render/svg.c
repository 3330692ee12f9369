/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "render/svg.h"

#include "base/display.h"
#include "render/labels.h"
#include "render/palette.h"
#include "render/swarm-paint.h"
#include "render/text.h"
#include "shade/gradients.h"

#include <locale.h>

static void append_gradient(GString *svg, const DuvetGradient *gradient)
{
  g_string_append_printf(
      svg,
      "<radialGradient id=\"%s\" gradientUnits=\"userSpaceOnUse\" cx=\"0\" cy=\"0\" r=\"1\" "
      "gradientTransform=\"translate(%.4f %.4f) rotate(%.3f) scale(%.4f %.4f)\">\n",
      gradient->name, gradient->x, gradient->y, gradient->angle * 180 / G_PI, gradient->along,
      gradient->across);
  for (guint i = 0; i < DUVET_GRADIENT_STOPS; i++)
    g_string_append_printf(svg,
                           "<stop offset=\"%.4f\" stop-color=\"#%06x\" stop-opacity=\"%.4f\"/>\n",
                           gradient->stops[i].offset, gradient->color, gradient->stops[i].opacity);
  g_string_append(svg, "</radialGradient>\n");
}

static void append_template(GString *svg, const DuvetLight *light)
{
  DuvetGradient gradients[DUVET_N_GRADIENTS];
  duvet_sphere_gradients(light, gradients);
  g_string_append(svg, "<defs>\n");
  for (guint i = 0; i < DUVET_N_GRADIENTS; i++)
    append_gradient(svg, &gradients[i]);
  g_string_append(svg, "<g id=\"sphere\">\n<circle r=\"1\"/>\n");
  for (guint i = 0; i < DUVET_N_GRADIENTS; i++)
    g_string_append_printf(svg, "<circle r=\"1\" fill=\"url(#%s)\"/>\n", gradients[i].name);
  g_string_append(svg, "</g>\n</defs>\n");
}

static void append_escaped(GString *svg, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text(text, -1);
  g_string_append(svg, escaped);
}

static void append_spheres(GString *svg, const DuvetScene *scene, const DuvetSwarm *swarm)
{
  for (guint i = 0; i < swarm->ticks->len; i++)
    g_string_append_printf(
        svg, "<path d=\"M%.2f %.2fV%.2f\" stroke=\"#%06x\" stroke-opacity=\"%.2f\"/>\n",
        g_array_index(swarm->ticks, DuvetTick, i).x, swarm->plot.y0, swarm->plot.y1,
        duvet_palette_ink(scene->dark), DUVET_GRID_OPACITY);
  for (guint i = 0; i < swarm->spheres->len; i++) {
    const DuvetSphere *sphere = duvet_swarm_sphere(swarm, i);
    g_autofree char *name = duvet_display_name(duvet_snapshot_name(scene->snapshot, sphere->id));
    g_string_append_printf(svg,
                           "<use xlink:href=\"#sphere\" transform=\"translate(%.3f %.3f) "
                           "scale(%.3f)\" fill=\"#%06x\"><title>",
                           sphere->x, sphere->y, sphere->radius, duvet_swarm_color(scene, sphere));
    append_escaped(svg, name);
    g_string_append(svg, "</title></use>\n");
  }
}

static void append_piece(GString *svg, const DuvetLabelPiece *piece, DuvetColor ink)
{
  if (!piece->mask)
    return;
  const DuvetTextRun *run = duvet_text_run(piece->mask);
  g_string_append_printf(svg, "<text x=\"%.1f\" y=\"%d\" font-size=\"%d\"%s fill=\"#%06x\">",
                         piece->x + cairo_image_surface_get_width(piece->mask) / 2.0,
                         piece->y + run->baseline, run->pixels,
                         run->bold ? " font-weight=\"bold\"" : "", ink);
  append_escaped(svg, run->text);
  g_string_append(svg, "</text>\n");
}

static void append_labels(GString *svg, const DuvetFrame *frame)
{
  g_string_append(svg, "<g text-anchor=\"middle\" pointer-events=\"none\" font-family=\"");
  append_escaped(svg, frame->scene.font_family);
  g_string_append(svg, "\">\n");
  for (guint i = 0; i < frame->labels->len; i++) {
    const DuvetLabel *label = &g_array_index(frame->labels, DuvetLabel, i);
    gboolean on_sphere =
        label->box.y0 >= frame->swarm->plot.y0 && label->box.y1 <= frame->swarm->plot.y1;
    DuvetColor ink = on_sphere ? 0x000000 : duvet_palette_ink(frame->scene.dark);
    append_piece(svg, &label->name, ink);
    append_piece(svg, &label->size, ink);
  }
  g_string_append(svg, "</g>\n");
}

char *duvet_svg_of_swarm(const DuvetFrame *frame)
{
  const DuvetScene *scene = &frame->scene;
  GString *svg = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  /* Numbers need a decimal point, whatever the user's locale. */
  locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), users = uselocale(plain);
  g_string_append_printf(
      svg,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
      "width=\"%g\" height=\"%g\" viewBox=\"0 0 %d %d\">\n",
      scene->width / scene->scale, scene->height / scene->scale, scene->width, scene->height);
  append_template(svg, &scene->light);
  g_string_append_printf(svg, "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n",
                         duvet_palette_backdrop(scene->dark));
  append_spheres(svg, scene, frame->swarm);
  append_labels(svg, frame);
  uselocale(users);
  freelocale(plain);
  return g_string_free(g_string_append(svg, "</svg>\n"), FALSE);
}
