/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/display.h"
#include "base/task.h"
#include "render/export.h"
#include "ui/actions/actions.h"
#include "ui/app/settings.h"
#include "ui/compat/compat.h"
#include "ui/widgets/helpers.h"

#include <glib/gi18n.h>

typedef struct {
  DuvetFrame *frame;
  char *path;
  GError *error;
} Export;

static DuvetDocument *document_of(DuvetWindow *window)
{
  return duvet_view_document(duvet_window_view(window));
}

static void on_source_chosen(GtkWidget *window, const char *path)
{
  duvet_window_open(DUVET_WINDOW(window), path);
}

static void activate_open_folder(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  duvet_compat_choose(window, &(DuvetChooser){_("Open Folder"), .folder = TRUE}, on_source_chosen);
}

static void activate_open(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  duvet_window_open(window, g_variant_get_bytestring(parameter));
}

static void activate_start_page(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  duvet_document_close(document_of(window));
}

static void activate_rescan(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  duvet_document_reload(document_of(window));
}

static void activate_stop(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  duvet_document_stop(document_of(window));
}

static void export_work(gpointer data, GCancellable *cancellable)
{
  Export *export = data;
  duvet_export_frame(export->frame, export->path, &export->error);
}

static void export_done(gpointer data, gpointer window)
{
  const Export *export = data;
  g_autofree char *base = g_path_get_basename(export->path);
  g_autofree char *name = duvet_display_name(base);
  g_autofree char *message =
      export->error ? g_strdup(export->error->message) : g_strdup_printf(_("Saved “%s”"), name);
  duvet_toast(window, message);
}

static void export_free(gpointer data)
{
  g_autofree Export *export = data;
  duvet_frame_unref(export->frame);
  g_free(export->path);
  g_clear_error(&export->error);
}

static void on_picture_chosen(GtkWidget *widget, const char *path)
{
  static const DuvetTaskType task = {export_work, export_done, export_free};
  DuvetWindow *window = DUVET_WINDOW(widget);
  DuvetFrame *frame = duvet_window_frame(window);
  if (frame)
    duvet_task_start(&task,
                     g_memdup2(&(Export){duvet_frame_ref(frame), g_strdup(path)}, sizeof(Export)),
                     window, duvet_window_lifetime(window));
}

static void activate_export(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const DuvetViewState *state = duvet_view_state(duvet_window_view(window));
  g_autofree char *folder =
      duvet_display_name(duvet_snapshot_name(state->snapshot, state->zoom.folder));
  gboolean as_svg = g_str_equal(g_action_get_name(G_ACTION(action)), "export-svg");
  g_autofree char *name =
      g_strconcat(g_str_equal(folder, "/") ? "root" : folder, as_svg ? ".svg" : ".png", NULL);
  duvet_compat_choose(window, &(DuvetChooser){_("Export Picture"), .save_name = name},
                      on_picture_chosen);
}

static void update_enabled(DuvetWindow *window)
{
  DuvetDocumentState state = duvet_document_state(document_of(window));
  gboolean has_tree = duvet_view_state(duvet_window_view(window))->snapshot != NULL;
  duvet_enable_action(window, "start-page", state != DUVET_DOCUMENT_CLOSED);
  duvet_enable_action(window, "rescan",
                      state == DUVET_DOCUMENT_READY || state == DUVET_DOCUMENT_FAILED);
  duvet_enable_action(window, "stop", state == DUVET_DOCUMENT_READING);
  duvet_enable_action(window, "export", has_tree);
  duvet_enable_action(window, "export-svg",
                      has_tree &&
                          g_settings_get_enum(duvet_settings(), "view") == DUVET_VIEW_SWARM);
}

void duvet_document_actions_add(DuvetWindow *window)
{
  static const GActionEntry actions[] = {
      {"open-folder", activate_open_folder},
      {"open", activate_open, "ay"},
      {"start-page", activate_start_page},
      {"rescan", activate_rescan},
      {"stop", activate_stop},
      {"export", activate_export},
      {"export-svg", activate_export},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  duvet_settings_watch(window, G_CALLBACK(update_enabled), "view", NULL);
  duvet_window_watch(window, update_enabled);
}
