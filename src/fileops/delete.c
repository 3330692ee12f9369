/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "fileops/delete.h"

#include "base/path.h"
#include "fileops/descent.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

static const char *cause_of(int code)
{
  switch (code) {
  case EXDEV:
    return _("A filesystem is mounted there");
  case ESTALE:
    return _("It was moved or replaced while it was being deleted");
  default:
    return g_strerror(code);
  }
}

static int remove_entry(const DuvetDescent *at)
{
  /* An empty folder can go even if it cannot be read. */
  if (at->error)
    return at->error == EACCES && unlinkat(at->parent, at->name, AT_REMOVEDIR) == 0 ? 0 : at->error;
  int flags = S_ISDIR(at->status.stx_mode) ? AT_REMOVEDIR : 0;
  gboolean gone = TEMP_FAILURE_RETRY(unlinkat(at->parent, at->name, flags)) == 0 || errno == ENOENT;
  return gone ? 0 : errno;
}

gboolean duvet_delete(const DuvetRefusals *refusals, const DuvetTarget *target,
                      const DuvetDeleteWatcher *watcher, GCancellable *cancellable, GError **error)
{
  g_auto(DuvetHold) hold = {0};
  if (!duvet_refusals_hold(refusals, target, &hold, error))
    return FALSE;

  g_autofree char *last_failure = NULL;
  g_auto(DuvetDescent) descent = duvet_descent_start(&hold);
  while (duvet_descent_next(&descent)) {
    if (g_cancellable_is_cancelled(cancellable))
      return FALSE;
    int code = remove_entry(&descent);
    if (code == 0) {
      if (watcher->removed && descent.error == 0)
        watcher->removed(&descent.status, watcher->data);
    } else if (!last_failure || !duvet_path_below(last_failure, descent.path->str)) {
      g_free(last_failure);
      last_failure = g_strdup(descent.path->str);
      if (watcher->failed)
        watcher->failed(last_failure, cause_of(code), watcher->data);
    }
  }
  return last_failure == NULL;
}
