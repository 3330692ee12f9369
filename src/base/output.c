/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/output.h"

#include "base/display.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean is_standard_output(const struct stat *status)
{
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
         output.st_ino == status->st_ino;
}

/* Takes `fd`, which is negative if opening has failed. FALSE leaves the cause in errno. */
static gboolean write_in_place(int fd, gconstpointer bytes, gsize length)
{
  FILE *file = fd < 0 ? NULL : fdopen(fd, "w");
  gboolean written = file && fwrite(bytes, 1, length, file) == length;
  return file && fclose(file) == 0 && written;
}

static gboolean replace(const char *path, gconstpointer bytes, gsize length, mode_t mode)
{
  return g_file_set_contents_full(
      path, bytes, (gssize)length,
      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, (int)mode, NULL);
}

gboolean duvet_output_write_file(const char *path, gconstpointer bytes, gsize length,
                                 GError **error)
{
  g_autofree char *shown = duvet_display_name(path);
  g_autofree char *target = realpath(path, NULL);
  struct stat status;
  gboolean written;
  if (stat(path, &status) != 0)
    written = replace(path, bytes, length, 0666);
  else if (is_standard_output(&status))
    written = write_in_place(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), bytes, length);
  else if (target && S_ISREG(status.st_mode))
    written = replace(target, bytes, length, status.st_mode & ACCESSPERMS);
  else
    written = write_in_place(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC), bytes, length);
  return written || duvet_error_from_errno(error, errno, _("Cannot write “%s”"), shown);
}
