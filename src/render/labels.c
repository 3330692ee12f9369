/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "render/labels.h"

#include "render/surface.h"

void duvet_label_clear(DuvetLabel *label)
{
  g_clear_pointer(&label->name.mask, cairo_surface_destroy);
  g_clear_pointer(&label->size.mask, cairo_surface_destroy);
}

GArray *duvet_labels_new(void)
{
  GArray *labels = g_array_new(FALSE, FALSE, sizeof(DuvetLabel));
  g_array_set_clear_func(labels, (GDestroyNotify)duvet_label_clear);
  return labels;
}

const DuvetLabel *duvet_labels_find_overlap(const GArray *labels, guint n_labels,
                                            const DuvetBox *box)
{
  for (guint i = 0; i < n_labels; i++) {
    const DuvetLabel *label = &g_array_index(labels, DuvetLabel, i);
    if (label->box.x0 < box->x1 && box->x0 < label->box.x1 && label->box.y0 < box->y1 &&
        box->y0 < label->box.y1)
      return label;
  }
  return NULL;
}

DuvetLabel duvet_label_stacked(cairo_surface_t *name, cairo_surface_t *size, int x, int y)
{
  int name_width = cairo_image_surface_get_width(name),
      name_height = cairo_image_surface_get_height(name);
  int size_width = size ? cairo_image_surface_get_width(size) : 0,
      size_height = size ? cairo_image_surface_get_height(size) : 0;
  int width = MAX(name_width, size_width), top = y - (name_height + size_height) / 2;
  return (DuvetLabel){
      .box = {x - width / 2, top, x - width / 2 + width, top + name_height + size_height},
      .name = {name, x - name_width / 2, top},
      .size = {size, x - size_width / 2, top + name_height},
  };
}

void duvet_cairo_rounded_box(cairo_t *cr, double x, double y, double width, double height,
                             double radius)
{
  cairo_new_sub_path(cr);
  cairo_arc(cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
  cairo_arc(cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
  cairo_arc(cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
  cairo_arc(cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

/* Whether black has more contrast than white against the pixels along the middle of `box`. */
static gboolean is_light(const DuvetCanvas *canvas, const DuvetBox *box)
{
  static const double share[] = {0.2126, 0.7152, 0.0722};
  const int samples = 3;
  const guint32 *row =
      canvas->pixels + CLAMP((box->y0 + box->y1) / 2, 0, canvas->height - 1) * canvas->stride;
  double luminance = 0;
  for (int i = 0; i < samples; i++) {
    int x = box->x0 + (box->x1 - box->x0) * (2 * i + 1) / (2 * samples);
    for (guint channel = 0; channel < 3; channel++)
      luminance += share[channel] *
                   duvet_srgb_decode(
                       duvet_color_channel(row[CLAMP(x, 0, canvas->width - 1)], channel) / 255.0);
  }
  return luminance / samples > 0.179;
}

static void paint_piece(cairo_t *cr, const DuvetLabelPiece *piece, DuvetColor ink, double alpha)
{
  if (!piece->mask)
    return;
  duvet_cairo_set_color(cr, ink, alpha);
  cairo_mask_surface(cr, piece->mask, piece->x, piece->y);
}

void duvet_labels_paint(const GArray *labels, cairo_surface_t *surface)
{
  DuvetCanvas canvas = duvet_surface_canvas(surface);
  cairo_t *cr = cairo_create(surface);
  for (guint i = 0; i < labels->len; i++) {
    const DuvetLabel *label = &g_array_index(labels, DuvetLabel, i);
    const DuvetBox *box = &label->box;
    DuvetColor ink = label->plate == 0 && is_light(&canvas, box) ? 0x000000 : 0xffffff;
    if (label->plate > 0) {
      duvet_cairo_rounded_box(cr, box->x0, box->y0, box->x1 - box->x0, box->y1 - box->y0,
                              cairo_image_surface_get_height(label->name.mask) / 3.5);
      duvet_cairo_set_color(cr, 0x14121a, label->plate);
      cairo_fill(cr);
    }
    paint_piece(cr, &label->name, ink, ink ? 1 : 0.92);
    paint_piece(cr, &label->size, ink, 0.8);
  }
  cairo_destroy(cr);
}
