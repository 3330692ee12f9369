/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "shade/sphere.h"

#include "base/parallel.h"

#include <math.h>
#include <pthread.h>

#define ENCODING_STEPS 8192

struct DuvetSprites {
  int size;
  guint32 *pixels; /* one opaque square after another */
};

typedef struct {
  DuvetSprites *sprites;
  const DuvetLighting *lighting;
  float (*linear)[3];
  guint n_colors;
} Job;

static guint8 encoded[ENCODING_STEPS + 1];

static void fill_encoding(void)
{
  for (int i = 0; i <= ENCODING_STEPS; i++)
    encoded[i] = (guint8)lround(255 * duvet_srgb_encode((double)i / ENCODING_STEPS));
}

DuvetVector duvet_sphere_normal(double u, double v)
{
  double square = u * u + v * v;
  return square <= 1 ? (DuvetVector){u, v, sqrt(1 - square)}
                     : (DuvetVector){u / sqrt(square), v / sqrt(square), 0};
}

static void shade_row(guint y, gpointer data)
{
  const Job *job = data;
  int size = job->sprites->size;
  for (int x = 0; x < size; x++) {
    DuvetShading shading = duvet_shade_terms(
        job->lighting, duvet_sphere_normal((2.0 * x + 1) / size - 1, (2.0 * y + 1) / size - 1));
    float intensity = (float)shading.intensity * ENCODING_STEPS,
          highlight = (float)shading.highlight * ENCODING_STEPS + 0.5F;
    for (guint color = 0; color < job->n_colors; color++) {
      guint32 pixel = 0xff;
      for (int channel = 0; channel < 3; channel++) {
        int step = (int)(job->linear[color][channel] * intensity + highlight);
        pixel = pixel << 8 | encoded[MIN(step, ENCODING_STEPS)];
      }
      job->sprites->pixels[((gsize)color * size + y) * size + x] = pixel;
    }
  }
}

DuvetSprites *duvet_sprites_new(const DuvetLighting *lighting, const DuvetColor *colors,
                                guint n_colors, int size)
{
  static pthread_once_t filled = PTHREAD_ONCE_INIT;
  pthread_once(&filled, fill_encoding);

  DuvetSprites *self = g_new(DuvetSprites, 1);
  *self = (DuvetSprites){size, g_new(guint32, (gsize)n_colors * size * size)};
  Job job = {self, lighting, g_malloc_n(n_colors, sizeof *job.linear), n_colors};
  for (guint color = 0; color < n_colors; color++)
    for (guint channel = 0; channel < 3; channel++)
      job.linear[color][channel] =
          (float)duvet_srgb_decode(duvet_color_channel(colors[color], channel) / 255.0);
  duvet_parallel_for(size, shade_row, &job);
  g_free(job.linear);
  return self;
}

void duvet_sprites_free(DuvetSprites *self)
{
  g_free(self->pixels);
  g_free(self);
}

/* From `a` at 0 to `b` at 256, two channels at a time. */
static inline guint32 mix(guint32 a, guint32 b, guint32 share)
{
  const guint32 lanes = 0x00ff00ff, half = 0x00800080;
  guint32 even = ((a & lanes) * (256 - share) + (b & lanes) * share + half) >> 8;
  guint32 odd = (a >> 8 & lanes) * (256 - share) + (b >> 8 & lanes) * share + half;
  return (even & lanes) | (odd & ~lanes);
}

/* Where a pixel falls in the sprite, in 256ths of its pixels. */
static inline int sample_at(float offset, float scale, int size)
{
  int position = (int)((offset * scale + (float)(size - 1) / 2) * 256);
  return CLAMP(position, 0, (size - 1) * 256 - 1);
}

void duvet_sprites_draw(const DuvetSprites *self, guint color, const DuvetCanvas *canvas, double x,
                        double y, double radius)
{
  int size = self->size;
  const guint32 *sprite = self->pixels + (gsize)color * size * size;
  float scale = (float)(size / (2 * radius)), outer = (float)radius + 0.5F,
        solid = (outer - 1) * (outer - 1);

  for (int row = MAX((int)(y - outer), 0); row < MIN((int)(y + outer) + 1, canvas->height); row++) {
    float down = (float)(row + 0.5 - y), half = sqrtf(fmaxf(outer * outer - down * down, 0));
    int sample_y = sample_at(down, scale, size);
    const guint32 *above = sprite + (gsize)(sample_y >> 8) * size, *below = above + size;
    guint32 *pixels = canvas->pixels + row * canvas->stride;
    int end = MIN((int)ceil(x + half - 0.5), canvas->width);
    for (int column = MAX((int)ceil(x - half - 0.5), 0); column < end; column++) {
      float across = (float)(column + 0.5 - x), square = across * across + down * down;
      int sample_x = sample_at(across, scale, size), left = sample_x >> 8;
      guint32 pixel = mix(mix(above[left], above[left + 1], sample_x & 255),
                          mix(below[left], below[left + 1], sample_x & 255), sample_y & 255);
      pixels[column] = square <= solid ? pixel
                                       : mix(pixels[column], pixel,
                                             (guint32)(fmaxf(outer - sqrtf(square), 0) * 256));
    }
  }
}
