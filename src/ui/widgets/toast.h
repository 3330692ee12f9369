/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* Shows a toast in the window of `widget`, which may be that window. `text` is plain.
 * Returns the toast, borrowed. */
AdwToast *duvet_toast(gpointer widget, const char *text);

/* Makes `overlay` the one that toasts in `window` go to. */
void duvet_toast_install(GtkWindow *window, AdwToastOverlay *overlay);
