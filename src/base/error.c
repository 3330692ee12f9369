/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/error.h"

G_DEFINE_QUARK(duvet - error - quark, duvet_error)

gboolean duvet_error_from_errno(GError **error, int code, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *context = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_set_error(error, G_IO_ERROR, g_io_error_from_errno(code), "%s: %s", context, g_strerror(code));
  return FALSE;
}

gboolean duvet_error_set(GError **error, DuvetError code, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(DUVET_ERROR, code, format, arguments));
  va_end(arguments);
  return FALSE;
}
