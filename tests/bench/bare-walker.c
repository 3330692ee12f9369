/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The limit for a warm scan: getdents64 and statx on all cores, with nothing stored. */
#include "report.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_SIZE 32768

typedef struct Folder Folder;
struct Folder {
  Folder *next;   /* on the stack */
  Folder *parent; /* a reference, held until this one is open */
  int fd;
  _Atomic int references;
  char name[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static Folder *stack; /* under `lock`, like `unfinished` */
static guint unfinished;
static _Atomic guint64 total_entries = 1;
static struct statx root;

static void push(Folder *folder)
{
  pthread_mutex_lock(&lock);
  folder->next = stack;
  stack = folder;
  unfinished++;
  pthread_mutex_unlock(&lock);
  pthread_cond_signal(&changed);
}

static void push_new(Folder *parent, const char *name)
{
  gsize size = strlen(name) + 1;
  Folder *folder = g_malloc(sizeof *folder + size);
  *folder = (Folder){.parent = parent, .fd = -1, .references = 1};
  memcpy(folder->name, name, size);
  if (parent)
    parent->references++;
  push(folder);
}

static void unref(Folder *folder)
{
  if (--folder->references == 0) {
    close(folder->fd);
    g_free(folder);
  }
}

static void stat_all(Folder *folder, const char *buffer, gssize length)
{
  guint entries = 0;
  for (gssize offset = 0; offset < length;) {
    const struct dirent64 *entry = (gconstpointer)(buffer + offset);
    struct statx status;
    offset += entry->d_reclen;
    if (g_str_equal(entry->d_name, ".") || g_str_equal(entry->d_name, "..") ||
        statx(folder->fd, entry->d_name, AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT,
              STATX_TYPE | STATX_SIZE | STATX_BLOCKS, &status) != 0)
      continue;
    entries++;
    if (S_ISDIR(status.stx_mode) && status.stx_dev_major == root.stx_dev_major &&
        status.stx_dev_minor == root.stx_dev_minor)
      push_new(folder, entry->d_name);
  }
  total_entries += entries;
}

static void visit(Folder *folder, char *buffer)
{
  if (folder->fd < 0) {
    Folder *parent = folder->parent;
    folder->fd = openat(parent ? parent->fd : AT_FDCWD, folder->name, O_RDONLY | O_DIRECTORY);
    if (parent)
      unref(parent);
  }
  gssize length = 0;
  while (length <= BUFFER_SIZE / 2 && (length = getdents64(folder->fd, buffer, BUFFER_SIZE)) > 0) {
    /* Any thread may go on with a large folder while this one stats what it has read. */
    if (length > BUFFER_SIZE / 2) {
      folder->references++;
      push(folder);
    }
    stat_all(folder, buffer, length);
  }
  unref(folder);
}

static gpointer work(gpointer unused)
{
  g_autofree char *buffer = g_malloc(BUFFER_SIZE);
  pthread_mutex_lock(&lock);
  while (unfinished > 0) {
    Folder *folder = stack;
    if (!folder) {
      pthread_cond_wait(&changed, &lock);
      continue;
    }
    stack = folder->next;
    pthread_mutex_unlock(&lock);
    visit(folder, buffer);
    pthread_mutex_lock(&lock);
    unfinished--;
  }
  pthread_mutex_unlock(&lock);
  pthread_cond_broadcast(&changed);
  return NULL;
}

int main(int argc, char **argv)
{
  cpu_set_t cores;
  bench_check_usage(argc == 2, "bare-walker FOLDER");
  bench_check_errno(statx(AT_FDCWD, argv[1], 0, STATX_TYPE, &root) == 0, argv[1]);
  bench_check_errno(sched_getaffinity(0, sizeof cores, &cores) == 0, "sched_getaffinity");
  push_new(NULL, argv[1]);
  for (int i = 1; i < CPU_COUNT(&cores); i++)
    g_thread_unref(g_thread_new(NULL, work, NULL));
  work(NULL);
  bench_report("entries", (double)total_entries);
  return 0;
}
