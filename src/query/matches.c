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
  DuvetRanked *largest; /* by folder: its largest matching child so far */
  GCancellable *cancellable;
} Search;

/* The folded full path of the file under test; its name is added only when a term asks for it. */
typedef struct {
  GString *text;
  gsize relative_start;
  gsize name_start;
  DuvetFolderIndex above; /* the parent of the file's folder, whose path ends at `folder_start` */
  gsize folder_start;
  gboolean *in_folder; /* by term: a plain word that the folder's path holds */
} Subject;

static const char *folded(Subject *subject, const char *name, gsize start)
{
  if (subject->text->len == subject->name_start)
    duvet_filter_fold(subject->text, name);
  return subject->text->str + start;
}

static gboolean is_about_path(const DuvetTerm *term)
{
  return term->type == DUVET_TERM_PATH || term->type == DUVET_TERM_FULL_PATH;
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

/* A word that is in the folder's path is in all its files' paths; any other must end in the name.
 */
static gboolean path_holds(const DuvetTerm *term, gboolean in_folder, Subject *subject,
                           const char *name)
{
  gsize start = term->type == DUVET_TERM_PATH ? subject->relative_start : 0;
  if (!term->is_glob)
    start = subject->name_start - MIN(subject->name_start - start, strlen(term->text) - 1);
  return in_folder || text_holds(term, folded(subject, name, start));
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
  case DUVET_TERM_FULL_PATH:
    return path_holds(term, subject->in_folder[index], subject, name);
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

static void add_child(DuvetMatches *self, DuvetRanked *largest, DuvetFolderIndex index, DuvetId id,
                      DuvetMatchTotal child)
{
  DuvetMatchTotal *total = &self->totals[index];
  DuvetRanked ranked = {child.size, id};
  if (total->files == 0 || duvet_ranked_before(self->snapshot, &ranked, &largest[index])) {
    largest[index] = ranked;
    total->emblem = child.emblem;
  }
  total->size = duvet_size_add(total->size, child.size);
  total->bytes = duvet_size_add(total->bytes, child.bytes);
  total->files += child.files;
  self->flags[id] = TRUE;
}

static void add_file(DuvetMatches *self, DuvetRanked *largest, DuvetFolderIndex index, DuvetId id)
{
  guint64 bytes = duvet_snapshot_size(self->snapshot, id, duvet_measure_in_bytes(self->measure));
  add_child(self, largest, index, id,
            (DuvetMatchTotal){self->measure == DUVET_MEASURE_COUNT ? 1 : bytes, bytes, 1, id});
}

/* Siblings come one after another, so the path up to them is seldom built again. */
static void enter_folder(const DuvetSnapshot *snapshot, const DuvetFolder *folder, Subject *subject)
{
  if (folder->parent != subject->above) {
    g_autofree char *path =
        duvet_snapshot_path(snapshot, duvet_snapshot_folder_at(snapshot, folder->parent)->id);
    append_folder(g_string_truncate(subject->text, subject->relative_start), path);
    subject->above = folder->parent;
    subject->folder_start = subject->text->len;
  }
  append_folder(g_string_truncate(subject->text, subject->folder_start),
                duvet_snapshot_name(snapshot, folder->id));
  subject->name_start = subject->text->len;
}

static void search_folders(guint step, gpointer data)
{
  const Search *search = data;
  const DuvetSnapshot *snapshot = search->matches->snapshot;
  g_autoptr(GString) text = g_string_new(NULL);
  append_folder(text, snapshot->info->root);
  g_autofree gboolean *in_folder = g_new0(gboolean, search->n_terms + 1);
  Subject subject = {text, text->len, text->len, DUVET_NO_FOLDER, .in_folder = in_folder};

  DuvetFolderIndex last = MIN((step + 1) * FOLDERS_A_STEP, duvet_snapshot_n_folders(snapshot));
  for (DuvetFolderIndex index = step * FOLDERS_A_STEP;
       index < last && !g_cancellable_is_cancelled(search->cancellable); index++) {
    const DuvetFolder *folder = duvet_snapshot_folder_at(snapshot, index);
    if (search->needs_path && index > 0 && folder->files > 0)
      enter_folder(snapshot, folder, &subject);
    for (guint i = 0; search->needs_path && folder->files > 0 && i < search->n_terms; i++) {
      const DuvetTerm *term = &search->terms[i];
      in_folder[i] =
          is_about_path(term) && !term->is_glob &&
          text_holds(term,
                     text->str + (term->type == DUVET_TERM_PATH ? subject.relative_start : 0));
    }
    for (DuvetId id = folder->first_child, end = id + folder->n_children; id < end; id++) {
      gboolean holds = duvet_snapshot_type(snapshot, id) != DUVET_TYPE_FOLDER;
      text->len = subject.name_start;
      for (guint i = 0; holds && i < search->n_terms; i++)
        holds = term_holds(search, i, id, &subject) != search->terms[i].negated;
      if (holds)
        add_file(search->matches, search->largest, index, id);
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

/* Each folder has its own files already. Backwards, so that it is whole before its parent takes it.
 */
static void add_up(DuvetMatches *self, DuvetRanked *largest)
{
  for (DuvetFolderIndex index = duvet_snapshot_n_folders(self->snapshot); index-- > 0;) {
    const DuvetFolder *folder = duvet_snapshot_folder_at(self->snapshot, index);
    if (self->totals[index].files == 0)
      self->totals[index].emblem = folder->id;
    else if (index > 0)
      add_child(self, largest, folder->parent, folder->id, self->totals[index]);
  }
  self->flags[DUVET_ROOT] = self->totals[0].files > 0;
}

DuvetMatches *duvet_matches_find(DuvetSnapshot *snapshot, const DuvetFilter *filter,
                                 DuvetMeasure measure, GCancellable *cancellable, GError **error)
{
  g_autoptr(DuvetMatches) self = matches_new(snapshot, measure);
  g_autofree guint32 *owners = g_new0(guint32, filter->terms->len + 1);
  g_autofree DuvetRanked *largest = g_new0(DuvetRanked, duvet_snapshot_n_folders(snapshot));
  Search search = {self,
                   (const DuvetTerm *)(gconstpointer)filter->terms->data,
                   filter->terms->len,
                   owners,
                   FALSE,
                   largest,
                   cancellable};
  for (guint i = 0; i < search.n_terms; i++) {
    const DuvetTerm *term = &search.terms[i];
    search.needs_path = search.needs_path || is_about_path(term);
    if (term->type == DUVET_TERM_OWNER &&
        !find_owner(snapshot->info, term->text, &owners[i], error))
      return NULL;
  }

  duvet_parallel_for((duvet_snapshot_n_folders(snapshot) + FOLDERS_A_STEP - 1) / FOLDERS_A_STEP,
                     search_folders, &search);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  add_up(self, largest);
  return g_steal_pointer(&self);
}

DuvetMatches *duvet_matches_of_files(DuvetSnapshot *snapshot, const DuvetId *ids, gsize n_ids,
                                     DuvetMeasure measure)
{
  DuvetMatches *self = matches_new(snapshot, measure);
  g_autofree DuvetRanked *largest = g_new0(DuvetRanked, duvet_snapshot_n_folders(snapshot));
  for (gsize i = 0; i < n_ids; i++)
    if (!self->flags[ids[i]])
      add_file(self, largest, duvet_store_parent(&snapshot->store, ids[i]), ids[i]);
  add_up(self, largest);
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
