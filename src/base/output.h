/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Writes `path` whole or not at all. A device or pipe, such as /dev/stdout, is written to and not
 * replaced. */
gboolean duvet_output_write_file(const char *path, gconstpointer bytes, gsize length,
                                 GError **error);
