/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/bar.h"

#include "ui/widgets/helpers.h"

struct _DuvetBar {
  GtkWidget parent;
  DuvetSegment segments[2];
};

G_DEFINE_FINAL_TYPE(DuvetBar, duvet_bar, GTK_TYPE_WIDGET)

static void duvet_bar_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  DuvetBar *self = DUVET_BAR(widget);
  float width = (float)gtk_widget_get_width(widget), start = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(self->segments) && start < width; i++) {
    if (self->segments[i].fraction <= 0)
      continue;
    float length = MAX((float)self->segments[i].fraction * width, 1);
    float x = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL ? width - start - length : start;
    GdkRGBA color = duvet_rgba(self->segments[i].color, 1);
    gtk_snapshot_append_color(
        snapshot, &color, &GRAPHENE_RECT_INIT(x, 0, length, (float)gtk_widget_get_height(widget)));
    start += length;
  }
}

static void duvet_bar_class_init(DuvetBarClass *class)
{
  GTK_WIDGET_CLASS(class)->snapshot = duvet_bar_snapshot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "bar");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void duvet_bar_init(DuvetBar *self)
{
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

DuvetBar *duvet_bar_new(const char *style_class)
{
  DuvetBar *self = g_object_new(DUVET_TYPE_BAR, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), style_class);
  return self;
}

void duvet_bar_set(DuvetBar *self, DuvetSegment first, DuvetSegment second)
{
  self->segments[0] = first;
  self->segments[1] = second;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void duvet_bar_fill(DuvetBar *self, double fraction, DuvetColor color)
{
  duvet_bar_set(self, (DuvetSegment){fraction, color}, (DuvetSegment){0});
}
