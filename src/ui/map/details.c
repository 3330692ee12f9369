/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/map/details.h"

#include "render/describe.h"
#include "ui/widgets/bar.h"
#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

struct _DuvetDetails {
  GtkBox parent;
  GtkLabel *path;
  GtkLabel *facts;
  GtkLabel *shading;
  DuvetBar *swatch;
};

G_DEFINE_FINAL_TYPE(DuvetDetails, duvet_details, GTK_TYPE_BOX)

static const char *hint_for(const DuvetFrame *frame)
{
  if (!frame || duvet_frame_is_empty(frame))
    return "";
  return frame->swarm ? _("Click a sphere to select it. Right-click for more.")
                      : _("Click to zoom in, Ctrl+click to select. Right-click for more.");
}

void duvet_details_show(DuvetDetails *self, const DuvetFrame *frame, const DuvetSubject *subject,
                        const DuvetShading *shading)
{
  g_autofree char *path =
      frame ? duvet_subject_describe_path(subject, frame->scene.snapshot) : NULL;
  g_autofree char *facts = frame ? duvet_subject_describe_facts(subject, &frame->scene) : NULL;
  g_autofree char *light =
      frame && shading ? duvet_describe_shading(shading, frame->scene.light.finish) : NULL;
  duvet_label_update(self->path, path);
  duvet_label_update(self->facts, facts);
  duvet_label_update(self->shading, light ? light : hint_for(frame));
  gtk_widget_set_visible(GTK_WIDGET(self->swatch), light != NULL);
  if (light)
    duvet_bar_fill(self->swatch, 1, shading->color);
}

static void duvet_details_class_init(DuvetDetailsClass *class)
{
}

static void duvet_details_init(DuvetDetails *self)
{
  GtkBox *quiet = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  self->path = duvet_label_new("", "heading", PANGO_ELLIPSIZE_MIDDLE);
  self->facts = duvet_label_new("", "numeric", PANGO_ELLIPSIZE_END);
  self->shading = duvet_label_new("", "caption numeric dim-label", PANGO_ELLIPSIZE_END);
  self->swatch = duvet_bar_new("swatch");
  gtk_box_append(quiet, GTK_WIDGET(self->swatch));
  gtk_box_append(quiet, GTK_WIDGET(self->shading));

  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "details");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->path));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->facts));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(quiet));
  duvet_details_show(self, NULL, NULL, NULL);
}
