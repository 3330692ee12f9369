/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/orb.h"

#include "render/preview.h"
#include "ui/app/settings.h"
#include "ui/widgets/bar.h"
#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

/* Slower than the display, as the work that it stands for wants the processor. */
#define FRAME_MS 50
#define TURN_MS 1400

struct _DuvetOrb {
  GtkWidget parent;
  GdkTexture *sphere;
  guint timer;
};

G_DEFINE_FINAL_TYPE(DuvetOrb, duvet_orb, GTK_TYPE_WIDGET)

static gboolean on_frame(gpointer self)
{
  gtk_widget_queue_draw(self);
  return G_SOURCE_CONTINUE;
}

static void update_timer(DuvetOrb *self)
{
  gboolean moves =
      gtk_widget_get_mapped(GTK_WIDGET(self)) && adw_get_enable_animations(GTK_WIDGET(self));
  g_clear_handle_id(&self->timer, g_source_remove);
  if (moves)
    self->timer = g_timeout_add(FRAME_MS, on_frame, self);
}

static void forget_sphere(DuvetOrb *self)
{
  g_clear_object(&self->sphere);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void duvet_orb_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  static const GskColorStop sweep[] = {
      {0, {1, 1, 1, 0}}, {0.55F, {1, 1, 1, 0}}, {0.97F, {1, 1, 1, 0.6F}}, {1, {1, 1, 1, 0}}};
  DuvetOrb *self = DUVET_ORB(widget);
  int size = gtk_widget_get_width(widget);
  if (!self->sphere) {
    DuvetLight light = duvet_settings_light();
    cairo_surface_t *surface =
        duvet_preview_orb(&light, DUVET_ACCENT_COLOR, size * gtk_widget_get_scale_factor(widget));
    self->sphere = duvet_texture_of(surface);
    cairo_surface_destroy(surface);
  }

  GskRoundedRect disc;
  float side = (float)size,
        turn = self->timer ? (float)(g_get_monotonic_time() / 1000 % TURN_MS) / TURN_MS : 0;
  gsk_rounded_rect_init_from_rect(&disc, &GRAPHENE_RECT_INIT(0, 0, side, side), side / 2);
  gtk_snapshot_append_texture(snapshot, self->sphere, &disc.bounds);
  gtk_snapshot_push_rounded_clip(snapshot, &disc);
  gtk_snapshot_append_conic_gradient(snapshot, &disc.bounds,
                                     &GRAPHENE_POINT_INIT(side / 2, side / 2), 360 * turn, sweep,
                                     G_N_ELEMENTS(sweep));
  gtk_snapshot_pop(snapshot);
}

static void duvet_orb_finalize(GObject *object)
{
  g_clear_object(&DUVET_ORB(object)->sphere);
  G_OBJECT_CLASS(duvet_orb_parent_class)->finalize(object);
}

static void duvet_orb_class_init(DuvetOrbClass *class)
{
  G_OBJECT_CLASS(class)->finalize = duvet_orb_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = duvet_orb_snapshot;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void duvet_orb_init(DuvetOrb *self)
{
  duvet_set_accessible_name(self, _("Working"));
  g_signal_connect_after(self, "map", G_CALLBACK(update_timer), NULL);
  g_signal_connect_after(self, "unmap", G_CALLBACK(update_timer), NULL);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(forget_sphere), NULL);
  g_signal_connect_object(gtk_settings_get_default(), "notify::gtk-enable-animations",
                          G_CALLBACK(update_timer), self, G_CONNECT_SWAPPED);
  duvet_settings_watch(self, G_CALLBACK(forget_sphere), "azimuth", NULL);
}

GtkWidget *duvet_orb_new(int size)
{
  return g_object_new(DUVET_TYPE_ORB, "width-request", size, "height-request", size, "halign",
                      GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
}
