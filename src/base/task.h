/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* Background work as a GTask. Each has a thread to itself, so that one stuck on a dead mount
 * delays no other. */
typedef struct {
  /* On the task's thread. It touches only `data`, and leaves its results and errors there. */
  void (*work)(gpointer data, GCancellable *cancellable);
  /* On the starting thread's main context, unless the task has been cancelled by then. */
  void (*done)(gpointer data, gpointer owner);
  /* On that context too, last, cancelled or not. */
  GDestroyNotify free;
} DuvetTaskType;

/* Takes `data`. `owner` is borrowed: cancel before it goes away. `type` must outlive the task. */
void duvet_task_start(const DuvetTaskType *type, gpointer data, gpointer owner,
                      GCancellable *cancellable);

/* For work that fills every core: the calling thread, and those that it starts, give way to the
 * window's from now on. */
void duvet_task_yield(void);

/* For a timed wait of POSIX threads that ends `span` from now. */
static inline struct timespec duvet_deadline_in(GTimeSpan span)
{
  gint64 until = g_get_real_time() + span;
  return (struct timespec){until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000};
}

/* Cancels the task that `*slot` stands for, if any, and empties the slot. */
void duvet_task_cancel(GCancellable **slot);

/* Starts a task in place of the one that `*slot` stands for. */
void duvet_task_replace(GCancellable **slot, const DuvetTaskType *type, gpointer data,
                        gpointer owner);
