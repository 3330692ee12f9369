/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/map/hatching.h"

#include "render/labels.h"
#include "render/probe.h"
#include "ui/widgets/helpers.h"

#define STRIPE_STEP 8 /* logical pixels, both across and down */
#define LABEL_RADIUS 4

struct _DuvetHatching {
  GtkWidget parent;
  DuvetCollection *collection; /* borrowed */
  DuvetFrame *frame;
  GHashTable *picked; /* ids in the frame's snapshot; NULL until they are needed */
};

G_DEFINE_FINAL_TYPE(DuvetHatching, duvet_hatching, GTK_TYPE_WIDGET)

static GHashTable *look_up_picks(const DuvetBasket *basket, const DuvetSnapshot *snapshot)
{
  GHashTable *ids = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) picks = duvet_basket_list(basket);
  for (guint i = 0; i < picks->len; i++) {
    const DuvetPick *pick = picks->pdata[i];
    g_hash_table_add(ids, GUINT_TO_POINTER(duvet_snapshot_lookup(snapshot, pick->path, NULL)));
  }
  return ids;
}

static gboolean would_go(const DuvetHatching *self, DuvetId id)
{
  for (; id != DUVET_NO_ID; id = duvet_snapshot_parent(self->frame->scene.snapshot, id))
    if (g_hash_table_contains(self->picked, GUINT_TO_POINTER(id)))
      return TRUE;
  return FALSE;
}

/* A folder's stripes already cover the tiles in it. */
static gboolean needs_stripes(const DuvetHatching *self, guint32 index)
{
  if (self->frame->swarm)
    return would_go(self, duvet_swarm_sphere(self->frame->swarm, index)->id);
  const DuvetTile *tiles = self->frame->map->tiles;
  return would_go(self, tiles[index].id) &&
         (index == 0 || !would_go(self, tiles[tiles[index].parent].id));
}

/* Each has a dark edge, so that it shows on any colour. */
static void append_stripes(GtkSnapshot *snapshot, const graphene_rect_t *box, gboolean round)
{
  static const GskColorStop stops[] = {{0, {1, 1, 1, 0}},
                                       {0.08F, {1, 1, 1, 0.6F}},
                                       {0.26F, {1, 1, 1, 0.6F}},
                                       {0.34F, {0, 0, 0, 0.3F}},
                                       {0.46F, {0, 0, 0, 0}}};
  /* GTK 4.8 does not repaint a gradient that differs from the last only in its bounds. */
  graphene_point_t start;
  graphene_rect_get_center(box, &start);
  GskRoundedRect outline;
  gsk_rounded_rect_init_from_rect(&outline, box,
                                  round ? MIN(box->size.width, box->size.height) / 2 : 0);
  gtk_snapshot_push_rounded_clip(snapshot, &outline);
  gtk_snapshot_append_repeating_linear_gradient(
      snapshot, box, &start, &GRAPHENE_POINT_INIT(start.x + STRIPE_STEP, start.y + STRIPE_STEP),
      stops, G_N_ELEMENTS(stops));
  gtk_snapshot_pop(snapshot);
}

static graphene_rect_t on_widget(DuvetHatching *self, DuvetRect area)
{
  double across = (double)gtk_widget_get_width(GTK_WIDGET(self)) / self->frame->scene.width,
         down = (double)gtk_widget_get_height(GTK_WIDGET(self)) / self->frame->scene.height;
  return (graphene_rect_t){
      {(float)(area.x0 * across), (float)(area.y0 * down)},
      {(float)((area.x1 - area.x0) * across), (float)((area.y1 - area.y0) * down)}};
}

static GdkTexture *cut_out(const DuvetFrame *frame, DuvetBox box)
{
  double scale = frame->scene.scale;
  cairo_surface_t *piece =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.x1 - box.x0, box.y1 - box.y0);
  cairo_surface_set_device_scale(piece, scale, scale);
  cairo_t *cr = cairo_create(piece);
  cairo_set_source_surface(cr, frame->surface, -box.x0 / scale, -box.y0 / scale);
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_flush(piece);
  GdkTexture *texture = duvet_texture_of(piece);
  cairo_surface_destroy(piece);
  return texture;
}

/* Labels are part of the picture, so those pieces of it are drawn again over the stripes. */
static void uncover_labels(DuvetHatching *self, GtkSnapshot *snapshot,
                           const graphene_rect_t *striped)
{
  const DuvetFrame *frame = self->frame;
  for (guint i = 0; frame->labels && i < frame->labels->len; i++) {
    DuvetBox pixels = g_array_index(frame->labels, DuvetLabel, i).box;
    graphene_rect_t box = on_widget(self, (DuvetRect){pixels.x0, pixels.y0, pixels.x1, pixels.y1});
    if (!graphene_rect_intersection(&box, striped, NULL))
      continue;
    g_autoptr(GdkTexture) piece = cut_out(frame, pixels);
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot,
                                   gsk_rounded_rect_init_from_rect(&outline, &box, LABEL_RADIUS));
    gtk_snapshot_append_texture(snapshot, piece, &box);
    gtk_snapshot_pop(snapshot);
  }
}

static void duvet_hatching_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  DuvetHatching *self = DUVET_HATCHING(widget);
  const DuvetFrame *frame = self->frame;
  const DuvetBasket *basket = duvet_collection_basket(self->collection);
  if (!frame || duvet_frame_is_empty(frame) || duvet_basket_count(basket) == 0)
    return;
  if (!self->picked)
    self->picked = look_up_picks(basket, frame->scene.snapshot);

  guint32 count = duvet_frame_n_tiles(frame);
  for (guint32 index = 0; index < count; index++) {
    if (!needs_stripes(self, index))
      continue;
    graphene_rect_t box = on_widget(self, duvet_frame_bounds(frame, index));
    append_stripes(snapshot, &box, frame->swarm != NULL);
    uncover_labels(self, snapshot, &box);
  }
}

static void forget_picks(DuvetHatching *self)
{
  g_clear_pointer(&self->picked, g_hash_table_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void duvet_hatching_set_frame(DuvetHatching *self, DuvetFrame *frame)
{
  if (frame == self->frame)
    return;
  if (!frame || !self->frame || frame->scene.snapshot != self->frame->scene.snapshot)
    forget_picks(self);
  g_clear_pointer(&self->frame, duvet_frame_unref);
  self->frame = frame ? duvet_frame_ref(frame) : NULL;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void duvet_hatching_finalize(GObject *object)
{
  g_clear_pointer(&DUVET_HATCHING(object)->frame, duvet_frame_unref);
  g_clear_pointer(&DUVET_HATCHING(object)->picked, g_hash_table_unref);
  G_OBJECT_CLASS(duvet_hatching_parent_class)->finalize(object);
}

static void duvet_hatching_class_init(DuvetHatchingClass *class)
{
  G_OBJECT_CLASS(class)->finalize = duvet_hatching_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = duvet_hatching_snapshot;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void duvet_hatching_init(DuvetHatching *self)
{
  gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
}

DuvetHatching *duvet_hatching_new(DuvetCollection *collection)
{
  DuvetHatching *self = g_object_new(DUVET_TYPE_HATCHING, NULL);
  self->collection = collection;
  g_signal_connect_object(collection, "changed", G_CALLBACK(forget_picks), self, G_CONNECT_SWAPPED);
  return self;
}
