/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
  DuvetParallelFunc func;
  gpointer data;
  guint count;
  atomic_uint next;
  guint helpers; /* threads inside this loop; under `lock` */
} Loop;

/* POSIX locks, because ThreadSanitizer cannot see GLib's. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t loop_added = PTHREAD_COND_INITIALIZER;
static pthread_cond_t helper_left = PTHREAD_COND_INITIALIZER;
static GList *open_loops; /* borrowed from their callers' stacks; under `lock` */

guint duvet_parallel_cores(void)
{
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (guint)CPU_COUNT(&allowed)
                                                             : g_get_num_processors();
}

/* Called and returns with `lock` held. */
static void work_on(Loop *loop)
{
  pthread_mutex_unlock(&lock);
  for (guint index = loop->next++; index < loop->count; index = loop->next++)
    loop->func(index, loop->data);
  pthread_mutex_lock(&lock);
  open_loops = g_list_remove(open_loops, loop);
}

G_NORETURN static void *help(void *unused)
{
  pthread_mutex_lock(&lock);
  for (;;) {
    while (!open_loops)
      pthread_cond_wait(&loop_added, &lock);
    Loop *loop = open_loops->data;
    loop->helpers++;
    work_on(loop);
    loop->helpers--;
    pthread_cond_broadcast(&helper_left);
  }
}

static void start_helpers(void)
{
  for (guint i = duvet_parallel_cores(); i > 1; i--) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, help, NULL) == 0)
      pthread_detach(thread);
  }
}

void duvet_parallel_for(guint count, DuvetParallelFunc func, gpointer data)
{
  static pthread_once_t started = PTHREAD_ONCE_INIT;
  Loop loop = {.func = func, .data = data, .count = count};

  pthread_once(&started, start_helpers);
  pthread_mutex_lock(&lock);
  if (count > 1) {
    open_loops = g_list_append(open_loops, &loop);
    pthread_cond_broadcast(&loop_added);
  }
  work_on(&loop);
  while (loop.helpers > 0)
    pthread_cond_wait(&helper_left, &lock);
  pthread_mutex_unlock(&lock);
}
