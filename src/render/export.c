/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "render/export.h"

#include "base/error.h"
#include "base/sink.h"
#include "render/surface.h"
#include "render/svg.h"

#include <glib/gi18n.h>

static char *extension_of(const char *path)
{
  char extension[DUVET_MAX_EXTENSION + 1];
  duvet_extension_of(path, strlen(path), extension);
  return g_strdup(extension);
}

gboolean duvet_export_check_name(const char *path, DuvetViewType view, GError **error)
{
  g_autofree char *extension = extension_of(path);
  if (g_str_equal(extension, "svg"))
    return view == DUVET_VIEW_SWARM ||
           duvet_error_set(error, DUVET_ERROR_USAGE,
                           _("Only the swarm can be written as SVG; the treemap is a PNG"));
  return !*extension || g_str_equal(extension, "png") ||
         duvet_error_set(error, DUVET_ERROR_USAGE,
                         _("The picture is a PNG, so its name cannot end in “.%s”"), extension);
}

gboolean duvet_export_frame(const DuvetFrame *frame, const char *path, GError **error)
{
  if (!duvet_export_check_name(path, frame->scene.view, error))
    return FALSE;
  g_autofree char *extension = extension_of(path);
  if (!g_str_equal(extension, "svg"))
    return duvet_surface_save_png(frame->surface, path, error);
  g_autofree char *svg = duvet_svg_of_swarm(frame);
  return duvet_sink_write_file(path, svg, strlen(svg), error);
}
