/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/actions/launch.h"

#include "base/display.h"
#include "base/error.h"
#include "base/task.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

#define FILE_MANAGER "org.freedesktop.FileManager1"
#define FILE_MANAGER_PATIENCE_MS 10000

typedef struct {
  DuvetLaunch what;
  char *path;
  GError *error;
} Launch;

static gboolean open_terminal(const char *folder, GError **error)
{
  const char *const terminals[] = {g_getenv("TERMINAL"),
                                   "xdg-terminal-exec",
                                   "x-terminal-emulator",
                                   "kgx",
                                   "gnome-terminal",
                                   "konsole",
                                   "xfce4-terminal",
                                   "mate-terminal",
                                   "ptyxis",
                                   "foot",
                                   "alacritty",
                                   "kitty",
                                   "xterm"};
  for (gsize i = 0; i < G_N_ELEMENTS(terminals); i++) {
    g_autofree char *program =
        terminals[i] && *terminals[i] ? g_find_program_in_path(terminals[i]) : NULL;
    if (!program)
      continue;
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PWD", folder, TRUE);
    return g_spawn_async(folder, (char *[]){program, NULL}, environment, G_SPAWN_DEFAULT, NULL,
                         NULL, NULL, error);
  }
  return duvet_error_set(error, DUVET_ERROR_USAGE, _("No terminal is installed"));
}

/* With the item selected, where the file manager can do that. */
static gboolean show_in_files(const char *path, GError **error)
{
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
  g_autoptr(GVariant) reply =
      !bus ? NULL
           : g_dbus_connection_call_sync(
                 bus, FILE_MANAGER, "/org/freedesktop/FileManager1", FILE_MANAGER, "ShowItems",
                 g_variant_new("(^ass)", (const char *[]){uri, NULL}, ""), NULL,
                 G_DBUS_CALL_FLAGS_NONE, FILE_MANAGER_PATIENCE_MS, NULL, NULL);
  if (reply)
    return TRUE;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *folder_uri = g_filename_to_uri(folder, NULL, NULL);
  return g_app_info_launch_default_for_uri(folder_uri, NULL, error);
}

static void launch_work(gpointer data, GCancellable *cancellable)
{
  Launch *launch = data;
  g_autofree char *uri = g_filename_to_uri(launch->path, NULL, NULL);
  if (launch->what == DUVET_LAUNCH_TERMINAL)
    open_terminal(launch->path, &launch->error);
  else if (launch->what == DUVET_LAUNCH_FILE_MANAGER)
    show_in_files(launch->path, &launch->error);
  else
    g_app_info_launch_default_for_uri(uri, NULL, &launch->error);
}

static void launch_done(gpointer data, gpointer window)
{
  const Launch *launch = data;
  g_autofree char *message = launch->error ? duvet_display_name(launch->error->message) : NULL;
  if (message)
    duvet_toast(window, message);
}

static void launch_free(gpointer data)
{
  g_autofree Launch *launch = data;
  g_free(launch->path);
  g_clear_error(&launch->error);
}

void duvet_launch(GtkWidget *window, DuvetLaunch what, const char *path, GCancellable *cancellable)
{
  static const DuvetTaskType task = {launch_work, launch_done, launch_free};
  duvet_task_start(&task, g_memdup2(&(Launch){what, g_strdup(path)}, sizeof(Launch)), window,
                   cancellable);
}
