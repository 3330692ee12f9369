/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tree/builder.h"

/* Trees in memory. Each has the root TEST_ROOT and was scanned at TEST_NOW. */
#define TEST_ROOT "/data/tree"
#define TEST_NOW ((gint64)1700000000)
#define TEST_DAY ((gint64)86400)

/* One line of a described tree. Folders on the way to it are made as needed, with no blocks. */
typedef struct {
  const char *path; /* a trailing slash makes it a folder */
  guint64 size;     /* allocated */
  guint64 apparent; /* 0 for the same as `size` */
  gint64 age;       /* seconds before TEST_NOW */
  guint64 inode;    /* entries with the same one, other than 0, are hard links */
  guint32 owner;
  DuvetType type;
} TestEntry;

/* `entries` ends with a NULL path. */
DuvetSnapshot *test_tree_new(const TestEntry *entries);

/* TEST_TREE({"a/b.mp4", 4096}, {"empty/"}, {"old.txt", 10, .age = 400 * TEST_DAY}) */
#define TEST_TREE(...) test_tree_new((const TestEntry[]){__VA_ARGS__, {NULL}})

/* `count` entries under the root, the same for the same seed: every type and many kinds, sizes
 * from 0 to past 4 GiB, hard links, several owners, and names that are awkward or not UTF-8. */
DuvetSnapshot *test_tree_random(guint32 seed, guint count);

/* `depth` nested folders named "d", and a file "leaf" of 4,096 bytes in the last. */
DuvetSnapshot *test_tree_chain(guint depth);

/* A builder with an empty, open root. */
DuvetBuilder *test_builder_new(void);
DuvetSnapshot *test_builder_finish(DuvetBuilder *builder);

/* The entry at `path`, which must exist. */
DuvetId test_tree_id(const DuvetSnapshot *snapshot, const char *path);

/* What a comparison leaves out. */
typedef enum {
  TEST_COMPARE_ALL = 0,
  TEST_IGNORE_TIMES = 1 << 0,
  TEST_IGNORE_OWNERS = 1 << 1,
  TEST_IGNORE_LINKS = 1 << 2,     /* link counts, identities and shares, but not what each counts */
  TEST_IGNORE_OMISSIONS = 1 << 3, /* the list, but not which totals are incomplete */
} TestIgnore;

/* A sorted line for each entry and omission, with all that does not depend on ids. The snapshot's
 * info is not part of it. */
GStrv test_tree_dump(const DuvetSnapshot *snapshot, TestIgnore ignore);

/* Fails on the first line in which the dumps differ. */
void test_assert_same_tree(const DuvetSnapshot *actual, const DuvetSnapshot *expected,
                           TestIgnore ignore);
