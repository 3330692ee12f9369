/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "render/probe.h"
#include "render/renderer.h"
#include "support/loop.h"
#include "support/trees.h"

typedef struct {
  DuvetSnapshot *tree;
  DuvetScene scene;
  DuvetRenderer *renderer;
  GPtrArray *shown; /* each frame that was delivered */
} Fixture;

static void on_changed(const GError *error, gpointer data)
{
  Fixture *f = data;
  DuvetFrame *frame = duvet_renderer_frame(f->renderer);
  g_assert_no_error(error);
  if (!frame)
    return;
  g_assert_cmpint(duvet_renderer_is_current(f->renderer), ==,
                  frame->rects_version == duvet_scene_rects_version(&f->scene));
  g_ptr_array_add(f->shown, duvet_frame_ref(frame));
}

static void request(Fixture *f)
{
  duvet_renderer_request(f->renderer, &f->scene);
}

static DuvetFrame *settle(Fixture *f)
{
  request(f);
  TEST_SPIN_UNTIL(duvet_renderer_is_current(f->renderer));
  return duvet_renderer_frame(f->renderer);
}

static const DuvetScene *shown(const Fixture *f, guint index)
{
  return &((const DuvetFrame *)f->shown->pdata[index])->scene;
}

/* Leaves two frames shown: the flat one and the shaded one. */
static void set_up(Fixture *f, gconstpointer unused)
{
  f->tree = test_tree_random(1, 300);
  f->scene = duvet_scene_standard(f->tree, 320, 200);
  f->renderer = duvet_renderer_new(on_changed, f);
  f->shown = g_ptr_array_new_with_free_func((GDestroyNotify)duvet_frame_unref);
  settle(f);
}

static void tear_down(Fixture *f, gconstpointer unused)
{
  g_clear_pointer(&f->renderer, duvet_renderer_free);
  g_ptr_array_unref(f->shown);
  TEST_SPIN_UNTIL(f->tree->references == 1);
  duvet_snapshot_unref(f->tree);
}

static void assert_counts(const Fixture *f, guint layouts, guint shadings)
{
  g_assert_cmpuint(duvet_renderer_counts(f->renderer).layouts, ==, layouts);
  g_assert_cmpuint(duvet_renderer_counts(f->renderer).shadings, ==, shadings);
}

static void zoom_to(Fixture *f, DuvetFolderIndex folder)
{
  f->scene.zoom.folder = duvet_snapshot_folder_at(f->tree, folder)->id;
}

static void test_flat_first(Fixture *f, gconstpointer unused)
{
  g_assert_cmpuint(f->shown->len, ==, 2);
  g_assert_cmpint(shown(f, 0)->light.finish, ==, DUVET_FINISH_FLAT);
  g_assert_cmpint(shown(f, 1)->light.finish, ==, DUVET_FINISH_MATTE);
  assert_counts(f, 1, 2);
}

static void test_only_a_change_shades(Fixture *f, gconstpointer unused)
{
  for (int i = 0; i < 100; i++) {
    DuvetProbe probe;
    g_assert_true(duvet_frame_probe(settle(f), i, i, &probe));
  }
  /* A render that those had started would be counted before this one. */
  f->scene.light.values[DUVET_LIGHT_AZIMUTH] = 10;
  settle(f);
  assert_counts(f, 1, 3);
}

static void test_back_comes_from_the_cache(Fixture *f, gconstpointer unused)
{
  zoom_to(f, 1);
  settle(f);
  zoom_to(f, 0);
  request(f);
  g_assert_true(duvet_renderer_frame(f->renderer) == f->shown->pdata[1]);
  assert_counts(f, 2, 3);
}

static void test_outdated_views_are_never_shown(Fixture *f, gconstpointer unused)
{
  zoom_to(f, 1);
  request(f);
  for (int i = 0; i < 5; i++) {
    f->scene.width++;
    request(f);
    g_assert_false(duvet_renderer_is_current(f->renderer));
    g_assert_true(duvet_renderer_frame(f->renderer) == f->shown->pdata[1]);
  }
  settle(f);
  g_assert_cmpuint(f->shown->len, ==, 3);
}

static void test_going_back_cancels_the_render(Fixture *f, gconstpointer unused)
{
  int references = f->tree->references;
  f->scene.dark = TRUE;
  request(f);
  f->scene.dark = FALSE;
  request(f);
  TEST_SPIN_UNTIL(f->tree->references <= references);
  g_assert_true(duvet_renderer_is_current(f->renderer));
  g_assert_cmpuint(f->shown->len, ==, 2);
}

static void test_one_runs_and_one_waits(Fixture *f, gconstpointer unused)
{
  for (int azimuth = 1; azimuth <= 50; azimuth++) {
    f->scene.light.values[DUVET_LIGHT_AZIMUTH] = azimuth;
    request(f);
  }
  settle(f);
  assert_counts(f, 1, 4);
  g_assert_cmpfloat(shown(f, 2)->light.values[DUVET_LIGHT_AZIMUTH], ==, 1);
}

static void test_progress_lets_the_render_finish(Fixture *f, gconstpointer unused)
{
  g_autoptr(DuvetBuilder) builder = test_builder_new();
  g_autoptr(DuvetSnapshot) earlier = duvet_builder_snapshot(builder);
  g_autoptr(DuvetSnapshot) later = duvet_builder_snapshot(builder);
  f->scene.snapshot = earlier;
  request(f);
  f->scene.snapshot = later;
  settle(f);
  g_assert_true(shown(f, 2)->snapshot == earlier);
  g_ptr_array_set_size(f->shown, 0);
  TEST_SPIN_UNTIL(earlier->references == 1 && f->tree->references == 1);
}

static void test_the_cache_is_bounded(Fixture *f, gconstpointer unused)
{
  f->scene.width = f->scene.height = 2000;
  f->scene.labels = FALSE;
  f->scene.light.finish = DUVET_FINISH_FLAT;
  for (DuvetFolderIndex folder = 0; folder < 6; folder++) {
    zoom_to(f, folder);
    settle(f);
  }
  zoom_to(f, 0);
  request(f);
  g_assert_false(duvet_renderer_is_current(f->renderer));
}

static void test_nothing_is_delivered_after_the_end(Fixture *f, gconstpointer unused)
{
  zoom_to(f, 1);
  request(f);
  duvet_renderer_request(f->renderer, NULL);
  g_assert_null(duvet_renderer_frame(f->renderer));
  request(f);
  g_clear_pointer(&f->renderer, duvet_renderer_free);
  g_ptr_array_set_size(f->shown, 0);
  TEST_SPIN_UNTIL(f->tree->references == 1);
  g_assert_cmpuint(f->shown->len, ==, 0);
}

static void add(const char *name, void (*test)(Fixture *, gconstpointer))
{
  g_test_add(name, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add("/renderer/flat-first", test_flat_first);
  add("/renderer/only-a-change-shades", test_only_a_change_shades);
  add("/renderer/back-comes-from-the-cache", test_back_comes_from_the_cache);
  add("/renderer/outdated-views-are-never-shown", test_outdated_views_are_never_shown);
  add("/renderer/going-back-cancels-the-render", test_going_back_cancels_the_render);
  add("/renderer/one-runs-and-one-waits", test_one_runs_and_one_waits);
  add("/renderer/progress-lets-the-render-finish", test_progress_lets_the_render_finish);
  add("/renderer/the-cache-is-bounded", test_the_cache_is_bounded);
  add("/renderer/nothing-after-the-end", test_nothing_is_delivered_after_the_end);
  return g_test_run();
}
