/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#define DUVET_ERROR (duvet_error_quark())

typedef enum {
  DUVET_ERROR_USAGE,   /* an option, query or request that cannot be understood or allowed */
  DUVET_ERROR_DAMAGED, /* a file that does not follow its format */
  DUVET_ERROR_LIMIT,   /* input past a stated limit, or too little memory for it */
} DuvetError;

GQuark duvet_error_quark(void);

/* Sets a G_IO_ERROR that reads "<formatted text>: <what errno `code` means>". Returns FALSE. */
gboolean duvet_error_from_errno(GError **error, int code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Sets a DUVET_ERROR. Returns FALSE. */
gboolean duvet_error_set(GError **error, DuvetError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
