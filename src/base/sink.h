/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* A stream of bytes into a descriptor, or into a file that appears whole or not at all. Writers
 * append to `buffer` and call duvet_sink_drain() now and then. */
typedef struct {
  GString *buffer;
  /* private */
  int fd;
  gboolean owns_fd;
  GCancellable *cancellable;
  char *shown;     /* the path, for messages; NULL for a descriptor */
  char *target;    /* what the finish replaces; NULL for a descriptor, device or pipe */
  char *temporary; /* NULL while the file has no name */
} DuvetSink;

/* Borrows both. */
DuvetSink *duvet_sink_new(int fd, GCancellable *cancellable);

/* A new file gets `mode` less the umask, and a replaced one keeps its own. A symbolic link is
 * followed. A device, a pipe or standard output, whatever that is, is written to and not replaced.
 */
DuvetSink *duvet_sink_open(const char *path, int mode, GCancellable *cancellable, GError **error);

/* Fails now for a path that plainly could not be opened after long work. */
gboolean duvet_sink_check(const char *path, GError **error);

/* Before the finish, this leaves the file as it was. */
void duvet_sink_free(DuvetSink *sink);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DuvetSink, duvet_sink_free)

/* Writes the buffer out, if it holds enough to be worth it. */
gboolean duvet_sink_drain(DuvetSink *sink, GError **error);

gboolean duvet_sink_finish(DuvetSink *sink, GError **error);

/* Opens, writes and finishes. */
gboolean duvet_sink_write_file(const char *path, gconstpointer bytes, gsize length, GError **error);

/* Appends `value` in decimal, several times faster than printf() does. */
void duvet_sink_number(DuvetSink *sink, guint64 value);
