/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/compat/compat.h"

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
