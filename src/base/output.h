/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Writes `path` whole or not at all. A device, a pipe or standard output, whatever that is, is
 * written to and not replaced. */
gboolean duvet_output_write_file(const char *path, gconstpointer bytes, gsize length,
                                 GError **error);
