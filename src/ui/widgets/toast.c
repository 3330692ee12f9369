/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/toast.h"

#define TOASTS_KEY "duvet-toasts"

void duvet_toast_install(GtkWindow *window, AdwToastOverlay *overlay)
{
  g_object_set_data(G_OBJECT(window), TOASTS_KEY, overlay);
}

AdwToast *duvet_toast(gpointer widget, const char *text)
{
  g_autofree char *markup = g_markup_escape_text(text, -1);
  AdwToast *toast = adw_toast_new(markup);
  adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast(g_object_get_data(G_OBJECT(gtk_widget_get_root(widget)), TOASTS_KEY),
                              toast);
  return toast;
}
