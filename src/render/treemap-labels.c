/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "render/treemap-labels.h"

#include "base/display.h"
#include "render/describe.h"
#include "render/labels.h"
#include "render/text.h"

#include <math.h>

/* Lengths are in ems of the scene's font, so that labels follow the scale and large text. */
#define FILE_WIDTH 4.1  /* 60 logical pixels at the usual font size */
#define FILE_HEIGHT 1.9 /* 28 */

static const struct {
  DuvetTextStyle name, size;
  double plate, padding;
} levels[] = {
    {{0.89, TRUE, .loses_end = TRUE}, {0.89}, 0.8, 0.2},
    {{0.76, .loses_end = TRUE}, {0.76}, 0.58, 0.1},
};

typedef struct {
  const DuvetScene *scene;
  const DuvetTreemap *map;
  GArray *labels;
} Labeller;

static int ems(const Labeller *self, double count)
{
  return (int)lround(count * self->scene->font_size * self->scene->scale);
}

static gboolean is_folder(const Labeller *self, const DuvetTile *tile)
{
  return !tile->merged && duvet_snapshot_type(self->scene->snapshot, tile->id) == DUVET_TYPE_FOLDER;
}

/* A size is never shortened: one that does not fit is left out. */
static cairo_surface_t *size_mask(const Labeller *self, const DuvetTile *tile, DuvetTextStyle style,
                                  int room)
{
  const DuvetScene *scene = self->scene;
  gboolean at_least = !tile->merged && duvet_snapshot_is_incomplete(scene->snapshot, tile->id);
  g_autofree char *text = duvet_describe_weight(tile->weight, scene->measure, at_least);
  cairo_surface_t *mask = duvet_text_mask(scene, style, text, G_MAXINT);
  if (cairo_image_surface_get_width(mask) > room)
    g_clear_pointer(&mask, cairo_surface_destroy);
  return mask;
}

/* Follows folders that hold nothing but one folder, and returns the last. */
static const DuvetTile *join_chain(const Labeller *self, const DuvetTile *tile, GString *path)
{
  for (;; tile = &self->map->tiles[tile->first]) {
    g_string_append(path, duvet_snapshot_name(self->scene->snapshot, tile->id));
    if (tile->count != 1 || !is_folder(self, &self->map->tiles[tile->first]))
      return tile;
    g_string_append_c(path, '/');
  }
}

/* On a plate at the tile's top left, below any plate that is there already. */
static void label_folder(Labeller *self, const DuvetTile *tile, const char *path, guint level)
{
  DuvetBox space = duvet_rect_pixels(&tile->rect);
  int margin = ems(self, 0.25), side = ems(self, 0.4), padding = ems(self, levels[level].padding);
  int room = space.x1 - space.x0 - 2 * margin - 2 * side;
  if (room < ems(self, level == 0 ? 2.4 : 3.6) ||
      space.y1 - space.y0 < ems(self, level == 0 ? 1.9 : 2.6))
    return;

  g_autofree char *text = duvet_display_name(path);
  DuvetLabel label = {.plate = levels[level].plate};
  label.name.mask = duvet_text_mask(self->scene, levels[level].name, text, room);
  int name_width = cairo_image_surface_get_width(label.name.mask),
      line = cairo_image_surface_get_height(label.name.mask);
  label.size.mask = size_mask(self, tile, levels[level].size, room);
  int size_width = label.size.mask ? cairo_image_surface_get_width(label.size.mask) : 0;
  gboolean stacked = label.size.mask && name_width + side + size_width > room;
  int width =
      stacked ? MAX(name_width, size_width) : name_width + (size_width ? side + size_width : 0);

  DuvetBox *box = &label.box;
  *box = (DuvetBox){space.x0 + margin, space.y0 + margin, space.x0 + margin + width + 2 * side,
                    space.y0 + margin + line * (1 + stacked) + 2 * padding};
  for (const DuvetLabel *other;
       (other = duvet_labels_find_overlap(self->labels, self->labels->len, box));) {
    int shift = other->box.y1 + margin / 2 - box->y0;
    box->y0 += shift;
    box->y1 += shift;
  }
  if (stacked && box->y1 > space.y1) {
    g_clear_pointer(&label.size.mask, cairo_surface_destroy);
    box->x1 = box->x0 + name_width + 2 * side;
    box->y1 -= line;
  }
  label.name.x = box->x0 + side;
  label.name.y = box->y0 + padding;
  label.size.x = label.name.x + (stacked ? 0 : name_width + side);
  label.size.y = label.name.y + (stacked ? line : 0);
  if (box->y1 <= space.y1)
    g_array_append_val(self->labels, label);
  else
    duvet_label_clear(&label);
}

static void label_folders_in(Labeller *self, const DuvetTile *parent, guint level,
                             GPtrArray *next_level)
{
  for (guint32 i = 0; i < parent->count; i++) {
    const DuvetTile *tile = &self->map->tiles[parent->first + i];
    if (tile->rect.x1 - tile->rect.x0 < ems(self, 3) || !tile->holds_match ||
        !is_folder(self, tile))
      continue;
    g_autoptr(GString) path = g_string_new(NULL);
    const DuvetTile *last = join_chain(self, tile, path);
    label_folder(self, tile, path->str, level);
    if (next_level)
      g_ptr_array_add(next_level, (gpointer)last);
  }
}

/* In the middle of the tile, or of what the plates leave of it. */
static void label_file(Labeller *self, const DuvetTile *tile, guint n_plates)
{
  DuvetBox space = duvet_rect_pixels(&tile->rect);
  int room = space.x1 - space.x0 - 2 * ems(self, 0.25);
  gboolean is_large = room > ems(self, 11) && space.y1 - space.y0 > ems(self, 7);
  DuvetTextStyle style = {is_large ? 0.89 : 0.72, .loses_end = tile->merged};
  g_autofree char *text =
      tile->merged ? duvet_describe_small_items(tile->count)
                   : duvet_display_name(duvet_snapshot_name(self->scene->snapshot, tile->id));
  cairo_surface_t *name = duvet_text_mask(self->scene, style, text, room);
  cairo_surface_t *size = self->scene->measure == DUVET_MEASURE_COUNT && !tile->merged
                              ? NULL
                              : size_mask(self, tile, style, room);

  for (;;) {
    DuvetLabel label =
        duvet_label_stacked(name, size, (space.x0 + space.x1) / 2, (space.y0 + space.y1) / 2);
    if (label.box.y0 < space.y0 || label.box.y1 > space.y1) {
      duvet_label_clear(&label);
      return;
    }
    const DuvetLabel *plate = duvet_labels_find_overlap(self->labels, n_plates, &label.box);
    if (!plate) {
      g_array_append_val(self->labels, label);
      return;
    }
    space.y0 = plate->box.y1;
  }
}

/* Looks only inside tiles that have room themselves, which are few. */
static void label_files(Labeller *self, GCancellable *cancellable)
{
  guint n_plates = self->labels->len;
  double least_width = ems(self, FILE_WIDTH), least_height = ems(self, FILE_HEIGHT);
  g_autoptr(GPtrArray) folders = g_ptr_array_new();
  g_ptr_array_add(folders, self->map->tiles);
  for (guint i = 0; i < folders->len; i++) {
    const DuvetTile *folder = folders->pdata[i];
    for (guint32 child = folder->first; child < folder->first + folder->count; child++) {
      DuvetTile *tile = &self->map->tiles[child];
      if (tile->rect.x1 - tile->rect.x0 < least_width ||
          tile->rect.y1 - tile->rect.y0 < least_height || !tile->holds_match)
        continue;
      if (is_folder(self, tile))
        g_ptr_array_add(folders, tile);
      else if (!g_cancellable_is_cancelled(cancellable))
        label_file(self, tile, n_plates);
    }
  }
}

GArray *duvet_treemap_labels(const DuvetScene *scene, const DuvetTreemap *map,
                             GCancellable *cancellable)
{
  Labeller self = {scene, map, duvet_labels_new()};
  g_autoptr(GPtrArray) first_level = g_ptr_array_new();
  label_folders_in(&self, &map->tiles[0], 0, first_level);
  for (guint i = 0; i < first_level->len; i++)
    label_folders_in(&self, first_level->pdata[i], 1, NULL);

  label_files(&self, cancellable);
  return self.labels;
}
