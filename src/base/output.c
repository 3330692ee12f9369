/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/output.h"

#include "base/display.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>

gboolean duvet_output_write_file(const char *path, gconstpointer bytes, gsize length,
                                 GError **error)
{
  g_autofree char *shown = duvet_display_name(path);
  if (!g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    g_autofree char *target = realpath(path, NULL);
    return g_file_set_contents(target ? target : path, bytes, (gssize)length, NULL) ||
           duvet_error_from_errno(error, errno, _("Cannot write “%s”"), shown);
  }
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  if (fd < 0)
    return duvet_error_from_errno(error, errno, _("Cannot write “%s”"), shown);
  g_autoptr(GOutputStream) stream = g_unix_output_stream_new(fd, TRUE);
  return g_output_stream_write_all(stream, bytes, length, NULL, NULL, error);
}
