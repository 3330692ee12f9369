/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "query/matches.h"

#include "base/display.h"
#include "base/error.h"
#include "base/parallel.h"
#include "query/weights.h"

#include <fnmatch.h>
#include <glib/gi18n.h>
#include <pwd.h>
#include <string.h>

#define FOLDERS_A_STEP 512

typedef struct {
  DuvetMatches *matches;
  const DuvetTerm *terms;
  guint n_terms;
  guint32 *owners; /* by term */
  gboolean needs_path;
  GCancellable *cancellable;
} Search;

/* The folded full path of the file under test; its name is added only when a term asks for it. */
typedef struct {
  GString *text;
  gsize relative_start;
  gsize name_start;
} Subject;

static const char *folded(Subject *subject, const char *name, gsize start)
{
  if (subject->text->len == subject->name_start)
    duvet_filter_fold(subject->text, name);
  return subject->text->str + start;
}

static gboolean text_holds(const DuvetTerm *term, const char *text)
{
  if (term->glob)
    return g_pattern_spec_match_string(term->glob, text);
  return term->is_glob ? fnmatch(term->text, text, FNM_NOESCAPE) == 0
                       : strstr(text, term->text) != NULL;
}

static gboolean amount_holds(const DuvetTerm *term, double value)
{
  return term->accepts[1 + (value > term->amount) - (value < term->amount)];
}

static gboolean term_holds(const Search *search, guint index, DuvetId id, Subject *subject)
{
  const DuvetTerm *term = &search->terms[index];
  const DuvetSnapshot *snapshot = search->matches->snapshot;
  const char *name = duvet_snapshot_name(snapshot, id);
  char extension[DUVET_MAX_EXTENSION + 1];

  switch (term->type) {
  case DUVET_TERM_NAME:
    return text_holds(term, folded(subject, name, subject->name_start));
  case DUVET_TERM_PATH:
    return text_holds(term, folded(subject, name, subject->relative_start));
  case DUVET_TERM_FULL_PATH:
    return text_holds(term, folded(subject, name, 0));
  case DUVET_TERM_EXTENSION:
    duvet_extension_of(name, strlen(name), extension);
    return strcmp(extension, term->text) == 0;
  case DUVET_TERM_KIND:
    return (term->kinds >> duvet_snapshot_kind(snapshot, id) & 1) != 0;
  case DUVET_TERM_OWNER:
    return duvet_snapshot_owner(snapshot, id) == search->owners[index];
  case DUVET_TERM_SIZE:
    return amount_holds(term, (double)duvet_snapshot_size(
                                  snapshot, id, duvet_measure_in_bytes(search->matches->measure)));
  case DUVET_TERM_AGE:
    return duvet_snapshot_mtime(snapshot, id) != DUVET_NO_TIME &&
           amount_holds(term,
                        (double)snapshot->info->time - (double)duvet_snapshot_mtime(snapshot, id));
  }
  return FALSE;
}

static void append_folder(GString *text, const char *path)
{
  duvet_filter_fold(text, path);
  if (*path && !g_str_has_suffix(path, "/"))
    g_string_append_c(text, '/');
}

static void search_folders(guint step, gpointer data)
{
  const Search *search = data;
  const DuvetSnapshot *snapshot = search->matches->snapshot;
  g_autoptr(GString) text = g_string_new(NULL);
  append_folder(text, snapshot->info->root);
  Subject subject = {text, text->len, text->len};

  DuvetFolderIndex last = MIN((step + 1) * FOLDERS_A_STEP, duvet_snapshot_n_folders(snapshot));
  for (DuvetFolderIndex index = step * FOLDERS_A_STEP;
       index < last && !g_cancellable_is_cancelled(search->cancellable); index++) {
    const DuvetFolder *folder = duvet_snapshot_folder_at(snapshot, index);
    if (search->needs_path && folder->files > 0) {
      g_autofree char *path = duvet_snapshot_path(snapshot, folder->id);
      append_folder(g_string_truncate(text, subject.relative_start), path);
      subject.name_start = text->len;
    }
    for (DuvetId id = folder->first_child, end = id + folder->n_children; id < end; id++) {
      gboolean holds = duvet_snapshot_type(snapshot, id) != DUVET_TYPE_FOLDER;
      text->len = subject.name_start;
      for (guint i = 0; holds && i < search->n_terms; i++)
        holds = term_holds(search, i, id, &subject) != search->terms[i].negated;
      search->matches->flags[id] = holds;
    }
  }
}

static gboolean find_owner(const DuvetInfo *info, const char *name, guint32 *uid, GError **error)
{
  guint64 number = 0;
  gboolean found = g_ascii_string_to_unsigned(name, 10, 0, DUVET_NO_OWNER - 1, &number, NULL);
  if (!found && info->user_names) {
    GHashTableIter iter;
    gpointer key = NULL, value = NULL;
    g_hash_table_iter_init(&iter, info->user_names);
    while (!found && g_hash_table_iter_next(&iter, &key, &value))
      found = g_ascii_strcasecmp(value, name) == 0;
    number = GPOINTER_TO_UINT(key);
  } else if (!found) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    char space[4096];
    struct passwd account, *user = NULL;
    getpwnam_r(name, &account, space, sizeof space, &user);
    if (!user)
      getpwnam_r(lower, &account, space, sizeof space, &user);
    found = user != NULL;
    number = found ? user->pw_uid : 0;
  }
  *uid = number;
  g_autofree char *shown = duvet_display_name(name);
  return found || duvet_error_set(error, DUVET_ERROR_USAGE,
                                  _("Cannot understand “owner:%s”: there is no such user"), shown);
}

static DuvetMatches *matches_new(DuvetSnapshot *snapshot, DuvetMeasure measure)
{
  static _Atomic guint64 serial;
  DuvetMatches *self = g_new(DuvetMatches, 1);
  self->snapshot = duvet_snapshot_ref(snapshot);
  self->measure = measure;
  self->serial = ++serial;
  self->flags = g_malloc0(duvet_snapshot_id_limit(snapshot));
  self->totals = g_new0(DuvetMatchTotal, duvet_snapshot_n_folders(snapshot));
  self->references = 1;
  return self;
}

static void add_up(DuvetMatches *self)
{
  const DuvetSnapshot *snapshot = self->snapshot;
  DuvetWeights weights = {snapshot, self->measure, self};
  for (DuvetFolderIndex index = duvet_snapshot_n_folders(snapshot); index-- > 0;) {
    const DuvetFolder *folder = duvet_snapshot_folder_at(snapshot, index);
    DuvetMatchTotal *total = &self->totals[index];
    DuvetRanked largest = {.id = DUVET_NO_ID};
    for (DuvetId id = folder->first_child, end = id + folder->n_children; id < end; id++) {
      if (!self->flags[id])
        continue;
      DuvetFolderIndex inner = duvet_snapshot_folder_index(snapshot, id);
      DuvetRanked child = {duvet_weight(&weights, id), id};
      total->size = duvet_size_add(total->size, child.weight);
      total->bytes = duvet_size_add(
          total->bytes,
          inner == DUVET_NO_FOLDER
              ? duvet_snapshot_size(snapshot, id, duvet_measure_in_bytes(self->measure))
              : self->totals[inner].bytes);
      total->files += inner == DUVET_NO_FOLDER ? 1 : self->totals[inner].files;
      if (largest.id == DUVET_NO_ID || duvet_ranked_before(snapshot, &child, &largest))
        largest = child;
    }
    total->emblem = total->files > 0 ? duvet_weights_emblem(&weights, largest.id) : folder->id;
    self->flags[folder->id] = total->files > 0;
  }
}

DuvetMatches *duvet_matches_find(DuvetSnapshot *snapshot, const DuvetFilter *filter,
                                 DuvetMeasure measure, GCancellable *cancellable, GError **error)
{
  g_autoptr(DuvetMatches) self = matches_new(snapshot, measure);
  g_autofree guint32 *owners = g_new0(guint32, filter->terms->len + 1);
  Search search = {self,
                   (const DuvetTerm *)(gconstpointer)filter->terms->data,
                   filter->terms->len,
                   owners,
                   FALSE,
                   cancellable};
  for (guint i = 0; i < search.n_terms; i++) {
    const DuvetTerm *term = &search.terms[i];
    search.needs_path =
        search.needs_path || term->type == DUVET_TERM_PATH || term->type == DUVET_TERM_FULL_PATH;
    if (term->type == DUVET_TERM_OWNER &&
        !find_owner(snapshot->info, term->text, &owners[i], error))
      return NULL;
  }

  duvet_parallel_for((duvet_snapshot_n_folders(snapshot) + FOLDERS_A_STEP - 1) / FOLDERS_A_STEP,
                     search_folders, &search);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  add_up(self);
  return g_steal_pointer(&self);
}

DuvetMatches *duvet_matches_of_files(DuvetSnapshot *snapshot, const DuvetId *ids, gsize n_ids,
                                     DuvetMeasure measure)
{
  DuvetMatches *self = matches_new(snapshot, measure);
  for (gsize i = 0; i < n_ids; i++)
    self->flags[ids[i]] = TRUE;
  add_up(self);
  return self;
}

DuvetMatches *duvet_matches_ref(DuvetMatches *self)
{
  self->references++;
  return self;
}

void duvet_matches_unref(DuvetMatches *self)
{
  if (--self->references > 0)
    return;
  duvet_snapshot_unref(self->snapshot);
  g_free(self->flags);
  g_free(self->totals);
  g_free(self);
}
