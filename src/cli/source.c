/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/source.h"

#include "base/display.h"
#include "base/path.h"
#include "cli/terminal.h"
#include "tree/omissions.h"

#include <glib/gi18n.h>

void duvet_source_options_add(DuvetSourceOptions *options, GOptionContext *context)
{
  const GOptionEntry entries[] = {
      {"apparent", 0, 0, G_OPTION_ARG_NONE, &options->apparent,
       N_("Go by the lengths of files, not the space that they take"), NULL},
      {"cross-mounts", 0, 0, G_OPTION_ARG_NONE, &options->cross_mounts,
       N_("Enter other filesystems too"), NULL},
      {"exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->excludes,
       N_("Leave out a name, or a path if it holds a slash; can be repeated"), N_("GLOB")},
      {"threads", 0, 0, G_OPTION_ARG_FILENAME, &options->threads, N_("Scan with this many threads"),
       "N"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, N_("Print the result as JSON"), NULL},
      {NULL},
  };
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

void duvet_source_options_clear(DuvetSourceOptions *options)
{
  g_strfreev(options->excludes);
  g_free(options->threads);
}

DuvetMeasure duvet_source_measure(const DuvetSourceOptions *options)
{
  return options->apparent ? DUVET_MEASURE_APPARENT : DUVET_MEASURE_ALLOCATED;
}

static char *describe_scan(const DuvetSnapshot *snapshot, DuvetMeasure measure)
{
  g_autofree char *files =
      duvet_display_files(duvet_snapshot_size(snapshot, DUVET_ROOT, DUVET_MEASURE_COUNT));
  g_autofree char *size = duvet_display_size(duvet_snapshot_size(snapshot, DUVET_ROOT, measure));
  /* Translators: "1,200 files", and their size. */
  return g_strdup_printf(_("Scanning… %s, %s"), files, size);
}

static char *describe_load(const DuvetSourceProgress *progress)
{
  g_autofree char *entries = duvet_display_count(progress->entries);
  g_autofree char *size = duvet_display_size(progress->bytes);
  /* Translators: a number, and how much of the file has arrived. */
  return g_strdup_printf(ngettext("Reading… %s entry in %s", "Reading… %s entries in %s",
                                  duvet_display_plural(progress->entries)),
                         entries, size);
}

static void show_progress(const DuvetSourceProgress *progress, gpointer options)
{
  g_autofree char *text = progress->snapshot
                              ? describe_scan(progress->snapshot, duvet_source_measure(options))
                              : describe_load(progress);
  duvet_terminal_progress(text);
}

DuvetSnapshot *duvet_source_read_with_origin(const DuvetSourceOptions *options, const char *source,
                                             DuvetOrigin *origin, GError **error)
{
  DuvetSource request = {
      .path = source,
      .options = {.cross_mounts = options->cross_mounts,
                  .excludes = (const char *const *)options->excludes},
      .progress = duvet_terminal_shows_progress() ? show_progress : NULL,
      .data = (gpointer)options,
  };
  if (!duvet_cli_whole("threads", options->threads, 1, DUVET_MAX_THREADS, &request.options.threads,
                       error))
    return NULL;
  DuvetSnapshot *snapshot = duvet_source_open(&request, origin, NULL, error);
  duvet_terminal_progress("");
  return snapshot;
}

DuvetSnapshot *duvet_source_read(const DuvetSourceOptions *options, const char *source,
                                 GError **error)
{
  return duvet_source_read_with_origin(options, source, NULL, error);
}

DuvetExit duvet_source_report(const DuvetSnapshot *snapshot)
{
  g_autoptr(GArray) problems = duvet_omissions_list(snapshot, TRUE);
  fflush(stdout);
  for (guint i = 0; i < problems->len; i++) {
    const DuvetListedOmission *problem = &g_array_index(problems, DuvetListedOmission, i);
    g_autofree char *path = duvet_path_join(snapshot->info->root, problem->path);
    g_autofree char *shown = duvet_display_name(path);
    g_autofree char *message = g_strdup_printf(_("Cannot read “%s”"), shown);
    duvet_terminal_say("%s: %s", message, duvet_omission_cause(&problem->omission));
  }
  if (duvet_snapshot_is_unfinished(snapshot))
    duvet_terminal_say("%s", _("This scan was stopped before it finished"));
  return duvet_snapshot_is_incomplete(snapshot, DUVET_ROOT) ? DUVET_EXIT_INCOMPLETE
                                                            : DUVET_EXIT_DONE;
}

void duvet_source_write_sizes(DuvetJson *json, const DuvetSnapshot *snapshot, DuvetId id)
{
  duvet_json_integer(json, "allocated",
                     (gint64)duvet_snapshot_size(snapshot, id, DUVET_MEASURE_ALLOCATED));
  duvet_json_integer(json, "apparent",
                     (gint64)duvet_snapshot_size(snapshot, id, DUVET_MEASURE_APPARENT));
}

void duvet_source_write_entry(DuvetJson *json, const DuvetSnapshot *snapshot, DuvetId id)
{
  g_autofree char *path = duvet_snapshot_path(snapshot, id);
  duvet_json_path(json, "path", path);
  duvet_json_text(json, "type", duvet_type_id(duvet_snapshot_type(snapshot, id)));
  duvet_source_write_sizes(json, snapshot, id);
}
