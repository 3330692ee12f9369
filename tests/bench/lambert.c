/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "lambert.h"

#include "render/treemap-paint.h"

#include <math.h>

static void shade_tile(DuvetBox box, DuvetCushion cushion, DuvetColor color, DuvetVector sun,
                       guint32 *pixels, gsize stride)
{
  float red = color >> 16 & 0xff, green = color >> 8 & 0xff, blue = color & 0xff;
  float ax = cushion.ax, bx = cushion.bx, ay = cushion.ay, by = cushion.by;
  float lx = sun.x, ly = sun.y, lz = sun.z;
  for (int y = box.y0; y < box.y1; y++) {
    float ny = -(2 * ay * (y + 0.5F) + by);
    for (int x = box.x0; x < box.x1; x++) {
      float nx = -(2 * ax * (x + 0.5F) + bx);
      float cosine = (nx * lx + ny * ly + lz) / sqrtf(nx * nx + ny * ny + 1);
      float light = 0.2F + 0.8F * MAX(cosine, 0);
      pixels[y * stride + x] = 0xff000000 | (guint32)(red * light) << 16 |
                               (guint32)(green * light) << 8 | (guint32)(blue * light);
    }
  }
}

void bench_lambert(const DuvetFrame *frame, guint32 *pixels)
{
  DuvetVector sun = duvet_light_on_cushions(&frame->scene.light).sun;
  for (guint32 i = 0; i < frame->map->n_tiles; i++) {
    const DuvetTile *tile = &frame->map->tiles[i];
    if (duvet_tile_is_leaf(tile))
      shade_tile(duvet_rect_pixels(&tile->rect), tile->cushion,
                 duvet_treemap_color(&frame->scene, tile), sun, pixels, frame->scene.width);
  }
}
