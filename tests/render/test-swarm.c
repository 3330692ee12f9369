/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "render/preview.h"
#include "render/probe.h"
#include "render/surface.h"
#include "support/colors.h"
#include "support/trees.h"

#include <math.h>

static DuvetFrame *render_swarm(DuvetScene scene, guint32 spheres, const DuvetFrame *earlier)
{
  scene.view = DUVET_VIEW_SWARM;
  scene.spheres = spheres;
  scene.labels = FALSE;
  DuvetFrame *frame = duvet_frame_render(&scene, earlier, NULL, NULL);
  g_assert_nonnull(frame);
  return frame;
}

/* `count` files of one date, the first `giant` times as large as the others. */
static DuvetSnapshot *one_date(guint count, guint64 giant)
{
  g_autoptr(DuvetBuilder) builder = test_builder_new();
  for (guint i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf("%u.png", i);
    duvet_builder_add(builder, 0,
                      &(DuvetItem){name, .allocated = 4096 * (i == 0 ? giant : 1),
                                   .mtime = TEST_NOW - 400 * TEST_DAY});
  }
  duvet_builder_close(builder, 0);
  return test_builder_finish(builder);
}

static void assert_well_placed(const DuvetFrame *frame)
{
  const DuvetSwarm *swarm = frame->swarm;
  const DuvetSphere *largest = duvet_swarm_sphere(swarm, 0);
  double largest_size =
      (double)duvet_snapshot_size(frame->scene.snapshot, largest->id, DUVET_MEASURE_ALLOCATED);
  for (guint i = 0; i < swarm->spheres->len; i++) {
    const DuvetSphere *a = duvet_swarm_sphere(swarm, i);
    double size =
        (double)duvet_snapshot_size(frame->scene.snapshot, a->id, DUVET_MEASURE_ALLOCATED);
    g_assert_cmpfloat_with_epsilon(a->radius, fmax(2, largest->radius * sqrt(size / largest_size)),
                                   1e-6);
    g_assert_true(a->x >= a->radius && a->x + a->radius <= frame->scene.width);
    g_assert_true(a->y >= a->radius && a->y + a->radius <= frame->scene.height);
    g_assert_cmpuint(duvet_swarm_hit(swarm, (int)a->x, (int)a->y), ==, i);
    for (const DuvetSphere *b = largest; b < a; b++)
      if (fabs(a->x - b->x) < a->radius + b->radius + 1)
        g_assert_cmpfloat(hypot(a->x - b->x, a->y - b->y), >=, a->radius + b->radius + 1);
  }
}

static void test_seeded_swarms(void)
{
  for (guint32 seed = 1; seed <= 8; seed++) {
    g_autoptr(DuvetSnapshot) tree = test_tree_random(seed, 900);
    DuvetScene scene = duvet_scene_standard(tree, 200 + 130 * (int)seed, 700 - 60 * (int)seed);
    scene.axis = seed % 2 ? DUVET_AXIS_AGE : DUVET_AXIS_SIZE;
    g_autoptr(DuvetFrame) frame = render_swarm(scene, DUVET_STANDARD_SPHERES, NULL);
    g_assert_cmpuint(frame->swarm->spheres->len + frame->swarm->left_out, ==,
                     DUVET_STANDARD_SPHERES);
    assert_well_placed(frame);

    guint reached = 1;
    for (DuvetDirection way = DUVET_LEFT; way <= DUVET_RIGHT; way++)
      for (guint32 at = 0; (at = duvet_frame_neighbor(frame, at, way)) != DUVET_NO_TILE;)
        reached++;
    g_assert_cmpuint(reached, ==, frame->swarm->spheres->len);
  }
}

static void test_true_places(void)
{
  g_autoptr(DuvetSnapshot) tree = TEST_TREE({"new", 9000, .age = 7 * TEST_DAY},
                                            {"old", 8000, .age = 730 * TEST_DAY}, {"empty", 0});
  g_autoptr(DuvetFrame) frame = render_swarm(duvet_scene_standard(tree, 900, 400), 10, NULL);
  const GArray *ticks = frame->swarm->ticks;
  g_assert_cmpuint(frame->swarm->spheres->len, ==, 2);
  g_assert_cmpuint(frame->swarm->left_out, ==, 0);
  g_assert_cmpfloat(g_array_index(ticks, DuvetTick, 0).value, ==, 7 * TEST_DAY);
  g_assert_cmpfloat(g_array_index(ticks, DuvetTick, ticks->len - 1).value, ==, 730 * TEST_DAY);
  g_assert_cmpfloat_with_epsilon(duvet_swarm_sphere(frame->swarm, 0)->x,
                                 g_array_index(ticks, DuvetTick, 0).x, 1e-6);
  g_assert_cmpfloat_with_epsilon(duvet_swarm_sphere(frame->swarm, 1)->x,
                                 g_array_index(ticks, DuvetTick, ticks->len - 1).x, 1e-6);
}

static void test_thousands_on_one_date(void)
{
  for (guint64 giant = 1; giant <= 1000000000; giant *= 1000000000) {
    g_autoptr(DuvetSnapshot) tree = one_date(DUVET_MAX_SPHERES, giant);
    g_autoptr(DuvetFrame) frame =
        render_swarm(duvet_scene_standard(tree, 1000, 600), DUVET_MAX_SPHERES, NULL);
    g_assert_cmpuint(frame->swarm->left_out, ==, 0);
    assert_well_placed(frame);
  }
}

static void test_no_room(void)
{
  g_autoptr(DuvetSnapshot) tree = one_date(2000, 1);
  g_autoptr(DuvetFrame) frame = render_swarm(duvet_scene_standard(tree, 150, 100), 2000, NULL);
  g_assert_cmpuint(frame->swarm->left_out, >, 1000);
  g_assert_cmpuint(frame->swarm->spheres->len + frame->swarm->left_out, ==, 2000);
  assert_well_placed(frame);
}

static void test_relight_matches_reference(void)
{
  g_autoptr(DuvetSnapshot) tree =
      TEST_TREE({"a.mp4", 9000, .age = TEST_DAY}, {"b.zip", 500, .age = 90 * TEST_DAY});
  DuvetScene scene = duvet_scene_standard(tree, 700, 500);
  g_autoptr(DuvetFrame) first = render_swarm(scene, 10, NULL);
  scene.light.values[DUVET_LIGHT_AZIMUTH] = 100;
  for (scene.light.finish = DUVET_FINISH_MATTE; scene.light.finish <= DUVET_FINISH_FLAT;
       scene.light.finish++) {
    g_autoptr(DuvetFrame) frame = render_swarm(scene, 10, first);
    DuvetCanvas canvas = duvet_surface_canvas(frame->surface);
    g_assert_true(frame->swarm == first->swarm);
    for (guint i = 0; i < 2 * 200; i++) {
      const DuvetSphere *sphere = duvet_swarm_sphere(frame->swarm, i % 2);
      double distance = sphere->radius * 0.85 * i / 400;
      int x = (int)(sphere->x + distance * cos(i)), y = (int)(sphere->y + distance * sin(i));
      DuvetProbe probe;
      g_assert_true(duvet_frame_probe(frame, x, y, &probe));
      /* A sprite is interpolated, which rounds off the crease at the terminator. */
      if (fabs(probe.shading.dot) > 0.03)
        test_assert_color_within_1(canvas.pixels[y * canvas.stride + x], probe.shading.color);
    }
  }
}

static void test_exact_preview(void)
{
  const int size = 64;
  DuvetLight light = duvet_light_standard();
  DuvetLighting lighting = duvet_light_on_spheres(&light);
  cairo_surface_t *surface = duvet_preview_sphere(&lighting, DUVET_PREVIEW_COLOR, size);
  DuvetCanvas canvas = duvet_surface_canvas(surface);
  for (int y = 0; y < size; y++) {
    for (int x = 0; x < size; x++) {
      double u = (2.0 * x + 1) / size - 1, v = (2.0 * y + 1) / size - 1;
      guint32 pixel = canvas.pixels[y * canvas.stride + x];
      if (hypot(u, v) > 1.02)
        g_assert_cmphex(pixel, ==, 0);
      else if (hypot(u, v) < 0.97)
        test_assert_color_within_1(
            pixel, duvet_shade_reference(&lighting, (DuvetVector){u, v, sqrt(1 - u * u - v * v)},
                                         DUVET_PREVIEW_COLOR)
                       .color);
    }
  }
  cairo_surface_destroy(surface);
}

static void test_versions(void)
{
  g_autoptr(DuvetSnapshot) tree = TEST_TREE({"a", 1});
  g_autoptr(DuvetSnapshot) other = TEST_TREE({"a", 2});
  g_autoptr(DuvetGrowth) growth = duvet_growth_new(other, tree, NULL);
  DuvetScene map = duvet_scene_standard(tree, 300, 200), swarm = map, compared = map;
  swarm.view = DUVET_VIEW_SWARM;
  compared.growth = growth;
  DuvetScene by_size = swarm, fewer = swarm;
  by_size.axis = DUVET_AXIS_SIZE;
  fewer.spheres = 5;
  g_assert_cmpuint(duvet_scene_rects_version(&swarm), !=, duvet_scene_rects_version(&map));
  g_assert_cmpuint(duvet_scene_rects_version(&by_size), !=, duvet_scene_rects_version(&swarm));
  g_assert_cmpuint(duvet_scene_rects_version(&fewer), !=, duvet_scene_rects_version(&swarm));
  g_assert_cmpuint(duvet_scene_rects_version(&compared), !=, duvet_scene_rects_version(&map));
  g_assert_cmpuint(duvet_scene_geometry_version(&compared), ==, duvet_scene_geometry_version(&map));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/swarm/seeded", test_seeded_swarms);
  g_test_add_func("/swarm/true-places", test_true_places);
  g_test_add_func("/swarm/thousands-on-one-date", test_thousands_on_one_date);
  g_test_add_func("/swarm/no-room", test_no_room);
  g_test_add_func("/swarm/relight-matches-reference", test_relight_matches_reference);
  g_test_add_func("/swarm/exact-preview", test_exact_preview);
  g_test_add_func("/swarm/versions", test_versions);
  return g_test_run();
}
