/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "support/scratch.h"

#include "base/path.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TestScratch *test_scratch_new(void)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *path = g_dir_make_tmp("duvet-test-XXXXXX", &error);
  g_assert_no_error(error);
  TestScratch *scratch = g_new(TestScratch, 1);
  scratch->path = realpath(path, NULL);
  g_assert_nonnull(scratch->path);
  return scratch;
}

void test_scratch_free(TestScratch *scratch)
{
  test_scratch_remove(scratch, "");
  free(scratch->path);
  g_free(scratch);
}

char *test_scratch_path(const TestScratch *scratch, const char *path)
{
  return duvet_path_join(scratch->path, path);
}

gboolean test_scratch_has(const TestScratch *scratch, const char *path)
{
  g_autofree char *full = test_scratch_path(scratch, path);
  struct stat status;
  return lstat(full, &status) == 0;
}

static char *make_parents(const TestScratch *scratch, const char *path)
{
  char *full = test_scratch_path(scratch, path);
  g_autofree char *parent = g_path_get_dirname(full);
  g_assert_no_errno(g_mkdir_with_parents(parent, 0755));
  return full;
}

void test_scratch_folder(const TestScratch *scratch, const char *path)
{
  g_autofree char *full = test_scratch_path(scratch, path);
  g_assert_no_errno(g_mkdir_with_parents(full, 0755));
}

void test_scratch_write(const TestScratch *scratch, const char *path, const void *bytes,
                        gssize length)
{
  g_autofree char *full = make_parents(scratch, path);
  g_autoptr(GError) error = NULL;
  /* GLib does not truncate when it writes in place. */
  if (test_scratch_has(scratch, path))
    g_assert_no_errno(truncate(full, 0));
  g_file_set_contents_full(full, bytes, length, G_FILE_SET_CONTENTS_NONE, 0644, &error);
  g_assert_no_error(error);
}

void test_scratch_file(const TestScratch *scratch, const char *path, gsize size)
{
  g_autofree char *filler = g_strnfill(size, 'x');
  test_scratch_write(scratch, path, filler, (gssize)size);
}

void test_scratch_hard_link(const TestScratch *scratch, const char *path, const char *existing)
{
  g_autofree char *full = make_parents(scratch, path);
  g_autofree char *source = test_scratch_path(scratch, existing);
  g_assert_no_errno(link(source, full));
}

void test_scratch_symlink(const TestScratch *scratch, const char *path, const char *target)
{
  g_autofree char *full = make_parents(scratch, path);
  g_assert_no_errno(symlink(target, full));
}

void test_scratch_set_mtime(const TestScratch *scratch, const char *path, gint64 mtime)
{
  g_autofree char *full = test_scratch_path(scratch, path);
  const struct timespec times[2] = {{.tv_sec = mtime}, {.tv_sec = mtime}};
  g_assert_no_errno(utimensat(AT_FDCWD, full, times, AT_SYMLINK_NOFOLLOW));
}

static gboolean succeeds(const char *const *argv)
{
  int status = 0;
  return g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                      NULL, NULL, NULL, NULL, &status, NULL) &&
         g_spawn_check_wait_status(status, NULL);
}

void test_scratch_remove(const TestScratch *scratch, const char *path)
{
  g_autofree char *full = test_scratch_path(scratch, path);
  const char *const rm[] = {"rm", "-rf", "--one-file-system", full, NULL};
  if (succeeds(rm))
    return;
  g_assert_true(succeeds((const char *const[]){"chmod", "-R", "u+rwX", full, NULL}));
  g_assert_true(succeeds(rm));
}
