/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "memory.h"

#include "base/error.h"

#include <sys/mman.h>
#include <unistd.h>

DuvetSnapshot *test_format_read(gconstpointer bytes, gsize length, GError **error)
{
  int fd = memfd_create("input", MFD_CLOEXEC);
  g_assert_cmpint(pwrite(fd, bytes, length, 0), ==, length);
  DuvetSnapshot *snapshot = duvet_formats_read(fd, NULL, NULL, NULL, error);
  close(fd);
  return snapshot;
}

GBytes *test_format_write(const DuvetSnapshot *snapshot, DuvetFormat format)
{
  g_autoptr(GError) error = NULL;
  int fd = memfd_create("output", MFD_CLOEXEC);
  duvet_formats_write(snapshot, format, fd, NULL, &error);
  g_assert_no_error(error);
  gsize length = lseek(fd, 0, SEEK_END);
  char *bytes = g_malloc(length);
  g_assert_cmpint(pread(fd, bytes, length, 0), ==, length);
  close(fd);
  return g_bytes_new_take(bytes, length);
}

DuvetSnapshot *test_format_round_trip(const DuvetSnapshot *snapshot, DuvetFormat format)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = test_format_write(snapshot, format);
  DuvetSnapshot *copy =
      test_format_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error);
  g_assert_no_error(error);
  return copy;
}

DuvetSnapshot *test_format_survive(gconstpointer bytes, gsize length)
{
  g_autoptr(GError) error = NULL;
  DuvetSnapshot *snapshot = test_format_read(bytes, length, &error);
  if (!snapshot) {
    g_assert_nonnull(error);
    g_assert_cmpuint(error->domain, ==, DUVET_ERROR);
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return NULL;
  }
  g_assert_no_error(error);
  g_bytes_unref(test_format_write(snapshot, DUVET_FORMAT_CSV));
  for (DuvetFormat format = DUVET_FORMAT_DUVET; format <= DUVET_FORMAT_NCDU; format++) {
    g_autoptr(DuvetSnapshot) copy = test_format_round_trip(snapshot, format);
    g_assert_cmpuint(duvet_snapshot_n_folders(copy), ==, duvet_snapshot_n_folders(snapshot));
    for (DuvetMeasure measure = 0; measure < DUVET_MEASURE_COUNT; measure++)
      g_assert_cmpuint(duvet_snapshot_size(copy, DUVET_ROOT, measure), ==,
                       duvet_snapshot_size(snapshot, DUVET_ROOT, measure));
  }
  return snapshot;
}
