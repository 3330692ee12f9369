/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes the seeded tree into an empty folder. Files are sparse, but for the start of one in 20. */
#include "report.h"
#include "seeded.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  GPtrArray *paths; /* by folder */
  int fd;           /* of the folder being filled */
  guint files;
} Writer;

static void begin(guint32 folder, guint32 count, gpointer data)
{
  Writer *writer = data;
  if (folder > 0)
    close(writer->fd);
  writer->fd = open(writer->paths->pdata[folder], O_RDONLY | O_DIRECTORY);
  bench_check_errno(writer->fd >= 0, writer->paths->pdata[folder]);
}

static void add(guint32 folder, const DuvetItem *item, gpointer data)
{
  Writer *writer = data;
  if (item->type == DUVET_TYPE_FOLDER) {
    bench_check_errno(mkdirat(writer->fd, item->name, 0755) == 0, item->name);
    g_ptr_array_add(writer->paths,
                    g_build_filename(writer->paths->pdata[folder], item->name, NULL));
    return;
  }
  int fd = openat(writer->fd, item->name, O_WRONLY | O_CREAT | O_EXCL, 0644);
  const struct timespec times[] = {{item->mtime}, {item->mtime}};
  off_t allocated = writer->files++ % 20 == 0 ? (off_t)MIN(item->apparent, 65536) : 0;
  bench_check_errno(fd >= 0 && (allocated == 0 || posix_fallocate(fd, 0, allocated) == 0) &&
                        ftruncate(fd, (off_t)item->apparent) == 0 && futimens(fd, times) == 0 &&
                        close(fd) == 0,
                    item->name);
}

int main(int argc, char **argv)
{
  bench_check_usage(argc == 4, "make-tree nested|flat ENTRIES FOLDER");
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(paths, g_strdup(argv[3]));
  bench_seeded_generate(bench_number(argv[2]), g_str_equal(argv[1], "flat"),
                        &(BenchSink){begin, add}, &(Writer){paths});
  return 0;
}
