/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Times a change of light on a swarm: the shading of its sprites, and the whole frame. */
#include "render/frame.h"
#include "report.h"
#include "seeded.h"

int main(int argc, char **argv)
{
  bench_check_usage(argc == 4, "time-swarm ENTRIES|FOLDER SPHERES ROUNDS");
  g_autoptr(GError) error = NULL;
  g_autoptr(DuvetSnapshot) snapshot = bench_snapshot(argv[1]);
  DuvetScene scene = duvet_scene_standard(snapshot, 1600, 1000);
  scene.view = DUVET_VIEW_SWARM;
  scene.spheres = bench_number(argv[2]);
  g_autoptr(DuvetFrame) first = duvet_frame_render(&scene, NULL, NULL, &error);
  bench_check(error);
  bench_report("spheres", duvet_frame_n_tiles(first));

  for (guint round = bench_number(argv[3]); round > 0; round--) {
    scene.light.values[DUVET_LIGHT_AZIMUTH] = round * 7 % 360;
    gint64 start = g_get_monotonic_time();
    g_autoptr(DuvetFrame) frame = duvet_frame_render(&scene, first, NULL, &error);
    bench_report_since("frame", start);
    bench_check(error);
    bench_report("sprites", frame->sprites_ms / 1000);
  }
  return 0;
}
