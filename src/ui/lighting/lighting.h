/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* The lighting panel and its parts. They show and change the light in the settings. */

GtkWidget *duvet_lighting_panel_new(void);

/* Drag round it for the sun's azimuth and inward for its elevation, or use the arrow keys. */
GtkWidget *duvet_sun_dial_new(void);

/* "315° NW, 55°". */
char *duvet_sun_describe(void);

typedef enum {
  DUVET_PREVIEW_EXACT_SPHERE,
  DUVET_PREVIEW_GRADIENT_SPHERE,
  DUVET_PREVIEW_FLAT_MAP,
  DUVET_PREVIEW_CUSHIONED_MAP,
} DuvetPreviewType;

/* Hovering it writes the shading at the pointer to `readout`, which must outlive it. */
GtkWidget *duvet_light_preview_new(DuvetPreviewType type, const char *name, GtkLabel *readout);
