/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/terminal.h"

#include "base/display.h"

#include <math.h>
#include <unistd.h>

#define BAR_COLUMNS 16

void duvet_terminal_cell(const char *text, int columns)
{
  int padding = MAX(ABS(columns) - duvet_display_width(text), 0);
  printf("%*s%s%*s", columns > 0 ? padding : 0, "", text, columns < 0 ? padding : 0, "");
}

void duvet_terminal_size_cells(guint64 size, guint64 whole, gboolean at_least)
{
  static const char *const eighths[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  g_autofree char *total = duvet_display_total(size, at_least);
  g_autofree char *share = duvet_display_share(size, whole);
  duvet_terminal_cell(total, DUVET_SIZE_COLUMNS);
  duvet_terminal_cell(share, 8);
  fputs("  ", stdout);
  long length = whole > 0 ? lround(8.0 * BAR_COLUMNS * (double)size / (double)whole) : 0;
  for (int column = 0; column < BAR_COLUMNS; column++, length -= 8)
    fputs(eighths[CLAMP(length, 0, 8)], stdout);
  fputs("  ", stdout);
}

gboolean duvet_terminal_shows_progress(void)
{
  return isatty(STDERR_FILENO);
}

void duvet_terminal_progress(const char *text)
{
  if (duvet_terminal_shows_progress())
    fprintf(stderr, "\r%s\033[K", text);
}

void duvet_terminal_say(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fflush(stdout);
  fprintf(stderr, "duvet-cli: %s\n", text);
}

void duvet_terminal_warn(GStrv warnings)
{
  for (; *warnings; warnings++)
    duvet_terminal_say("%s", *warnings);
}
