/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/display.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/source.h"
#include "cli/terminal.h"
#include "query/children.h"
#include "render/describe.h"
#include "tree/omissions.h"

#include <glib/gi18n.h>

#define MOST_SKIPS_SHOWN 20

typedef struct {
  DuvetId id;
  guint32 depth;
} Row;

/* Each folder's `top` largest children, down to `depth`, with every folder before its own. */
static GArray *choose_rows(const DuvetWeights *weights, guint32 depth, guint32 top)
{
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Row));
  Row row = {DUVET_ROOT, 0};
  for (;;) {
    if (row.depth < depth && duvet_snapshot_folder(weights->snapshot, row.id)) {
      g_autoptr(GArray) children = duvet_children_largest(weights, row.id, top);
      for (guint i = children->len; i-- > 0;) {
        Row child = {g_array_index(children, DuvetId, i), row.depth + 1};
        g_array_append_val(stack, child);
      }
    }
    if (stack->len == 0)
      return rows;
    row = g_array_index(stack, Row, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    g_array_append_val(rows, row);
  }
}

static void write_omissions(DuvetJson *json, const DuvetSnapshot *snapshot, gboolean problems)
{
  g_autoptr(GArray) list = duvet_omissions_list(snapshot, problems);
  duvet_json_open(json, problems ? "problems" : "skipped", '[');
  for (guint i = 0; i < list->len; i++) {
    const DuvetListedOmission *listed = &g_array_index(list, DuvetListedOmission, i);
    duvet_json_open(json, NULL, '{');
    duvet_json_path(json, "path", listed->path);
    if (problems)
      duvet_json_text(json, "error", duvet_omission_cause(&listed->omission));
    else
      duvet_json_text(json, "reason", duvet_omission_id(listed->omission.reason));
    duvet_json_close(json, '}');
  }
  duvet_json_close(json, ']');
}

static void print_json(const DuvetSnapshot *snapshot, const GArray *rows)
{
  DuvetJson json = {stdout};
  duvet_json_open(&json, NULL, '{');
  duvet_json_path(&json, "root", snapshot->info->root);
  duvet_source_write_sizes(&json, snapshot, DUVET_ROOT);
  duvet_json_integer(&json, "files", duvet_snapshot_folder(snapshot, DUVET_ROOT)->files);
  duvet_json_integer(&json, "folders", duvet_snapshot_n_folders(snapshot));
  duvet_json_boolean(&json, "incomplete", duvet_snapshot_is_incomplete(snapshot, DUVET_ROOT));
  duvet_json_open(&json, "entries", '[');
  for (guint i = 0; i < rows->len; i++) {
    DuvetId id = g_array_index(rows, Row, i).id;
    duvet_json_open(&json, NULL, '{');
    duvet_source_write_entry(&json, snapshot, id);
    duvet_json_close(&json, '}');
  }
  duvet_json_close(&json, ']');
  write_omissions(&json, snapshot, TRUE);
  write_omissions(&json, snapshot, FALSE);
  duvet_json_end(&json);
}

static void print_totals(const DuvetSnapshot *snapshot)
{
  gboolean at_least = duvet_snapshot_is_incomplete(snapshot, DUVET_ROOT);
  guint32 n_folders = duvet_snapshot_n_folders(snapshot);
  g_autofree char *root = duvet_display_name(snapshot->info->root);
  g_autofree char *allocated = duvet_display_total(
      duvet_snapshot_size(snapshot, DUVET_ROOT, DUVET_MEASURE_ALLOCATED), at_least);
  g_autofree char *apparent = duvet_display_total(
      duvet_snapshot_size(snapshot, DUVET_ROOT, DUVET_MEASURE_APPARENT), at_least);
  g_autofree char *files =
      duvet_display_files(duvet_snapshot_size(snapshot, DUVET_ROOT, DUVET_MEASURE_COUNT));
  g_autofree char *folders = duvet_display_count(n_folders);
  puts(root);
  /* Translators: two sizes, "1,200 files", and a number. */
  printf(ngettext("%s allocated, %s apparent; %s in %s folder\n",
                  "%s allocated, %s apparent; %s in %s folders\n", n_folders),
         allocated, apparent, files, folders);
}

static void print_skips(const DuvetSnapshot *snapshot)
{
  g_autoptr(GArray) skips = duvet_omissions_list(snapshot, FALSE);
  if (skips->len > 0)
    printf("\n%s\n", _("Skipped:"));
  for (guint i = 0; i < MIN(skips->len, MOST_SKIPS_SHOWN); i++) {
    const DuvetListedOmission *skip = &g_array_index(skips, DuvetListedOmission, i);
    g_autofree char *path = duvet_display_name(skip->path);
    printf("  %s  (%s)\n", path, duvet_omission_cause(&skip->omission));
  }
  if (skips->len > MOST_SKIPS_SHOWN) {
    guint more = skips->len - MOST_SKIPS_SHOWN;
    printf(ngettext("  and %u more, which --json lists\n", "  and %u more, which --json lists\n",
                    more),
           more);
  }
}

static void print_text(const DuvetWeights *weights, const GArray *rows)
{
  const DuvetSnapshot *snapshot = weights->snapshot;
  print_totals(snapshot);
  if (rows->len > 0)
    putchar('\n');
  for (guint i = 0; i < rows->len; i++) {
    Row row = g_array_index(rows, Row, i);
    g_autofree char *name = duvet_display_name(duvet_snapshot_name(snapshot, row.id));
    g_autofree char *shared = duvet_describe_share(snapshot, row.id, weights->measure);
    duvet_terminal_size_cells(duvet_weight(weights, row.id), duvet_weight(weights, DUVET_ROOT),
                              duvet_snapshot_is_incomplete(snapshot, row.id));
    printf("%*s%s%s", 2 * (int)(row.depth - 1), "", name,
           duvet_snapshot_folder(snapshot, row.id) ? "/" : "");
    if (shared)
      printf("  (%s)", shared);
    putchar('\n');
  }
  print_skips(snapshot);
}

static DuvetExit run(GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto(DuvetSourceOptions) source = {0};
  g_autofree char *depth_text = NULL;
  g_autofree char *top_text = NULL;
  const GOptionEntry entries[] = {
      {"depth", 0, 0, G_OPTION_ARG_FILENAME, &depth_text, N_("List this many levels (1)"), "N"},
      {"top", 0, 0, G_OPTION_ARG_FILENAME, &top_text,
       N_("List this many entries of each folder (20)"), "N"},
      {NULL},
  };
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  duvet_source_options_add(&source, context);

  guint32 depth = 1, top = 20;
  if (!duvet_cli_parse(context, arguments, 1, 1, error) ||
      !duvet_cli_whole("depth", depth_text, 0, G_MAXUINT32, &depth, error) ||
      !duvet_cli_whole("top", top_text, 0, G_MAXUINT32, &top, error))
    return DUVET_EXIT_FAILED;
  g_autoptr(DuvetSnapshot) snapshot = duvet_source_read(&source, (*arguments)[0], error);
  if (!snapshot)
    return DUVET_EXIT_FAILED;

  DuvetWeights weights = {snapshot, duvet_source_measure(&source)};
  g_autoptr(GArray) rows = choose_rows(&weights, depth, top);
  if (source.json)
    print_json(snapshot, rows);
  else
    print_text(&weights, rows);
  return duvet_source_report(snapshot);
}

const DuvetCommand duvet_command_scan = {"scan", N_("SOURCE"),
                                         N_("Show the totals and the largest entries"), run};
