/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A temporary folder, removed with all in it when freed. Paths given to these functions are
 * relative to it, missing parents are made, and any failure fails the test. */
typedef struct {
  char *path; /* absolute, and free of links */
} TestScratch;

TestScratch *test_scratch_new(void);
void test_scratch_free(TestScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestScratch, test_scratch_free)

char *test_scratch_path(const TestScratch *scratch, const char *path);
gboolean test_scratch_has(const TestScratch *scratch, const char *path);

void test_scratch_folder(const TestScratch *scratch, const char *path);

/* Writes in place, so that other links to the file change too. A `length` of -1 is strlen(). */
void test_scratch_write(const TestScratch *scratch, const char *path, const void *bytes,
                        gssize length);

/* The same with `size` bytes of filler. */
void test_scratch_file(const TestScratch *scratch, const char *path, gsize size);

void test_scratch_hard_link(const TestScratch *scratch, const char *path, const char *existing);
void test_scratch_symlink(const TestScratch *scratch, const char *path, const char *target);
void test_scratch_set_mtime(const TestScratch *scratch, const char *path, gint64 mtime);

/* At any depth, whatever the modes. */
void test_scratch_remove(const TestScratch *scratch, const char *path);
