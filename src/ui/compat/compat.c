/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/compat/compat.h"

#define FILE_MANAGER "org.freedesktop.FileManager1"
#define FILE_MANAGER_PATIENCE_MS 10000

gboolean duvet_compat_show_in_files(const char *path, GError **error)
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

void duvet_compat_scroll_to_row(GtkListView *list, guint row)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_list_view_scroll_to(list, row, GTK_LIST_SCROLL_NONE, NULL);
#else
  gtk_widget_activate_action(GTK_WIDGET(list), "list.scroll-to-item", "u", row);
#endif
}

double duvet_compat_scale(GtkWidget *widget)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  if (gtk_widget_get_realized(widget))
    return gdk_surface_get_scale(gtk_native_get_surface(gtk_widget_get_native(widget)));
#endif
  return gtk_widget_get_scale_factor(widget);
}
