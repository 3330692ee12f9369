/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "shade/gradients.h"

#include <math.h>

#define BLACK 0x000000
#define WHITE 0xffffff
/* Opacities are exact for one colour only: this, in linear light, is typical of the palette. */
#define TYPICAL 0.42

double duvet_light_screen_angle(const DuvetLight *light)
{
  return (light->values[DUVET_LIGHT_AZIMUTH] - 90) * G_PI / 180;
}

static double stop_share(guint stop)
{
  return (double)stop / (DUVET_GRADIENT_STOPS - 1);
}

/* The opacity of black that takes the light from a factor `from` down to `to`. */
static double darkening(double from, double to)
{
  return fmax(0,
              1 - duvet_srgb_encode(TYPICAL * to) / fmax(duvet_srgb_encode(TYPICAL * from), 1e-6));
}

static double intensity_at(const DuvetLighting *lighting, double toward_sun)
{
  double dot = toward_sun * hypot(lighting->sun.x, lighting->sun.y) +
               sqrt(fmax(0, 1 - toward_sun * toward_sun)) * lighting->sun.z;
  return lighting->ambient + lighting->diffuse * fmax(0, dot);
}

/* Exact on the line from the sub-solar point to the terminator, and through the terminator's ends.
 */
static DuvetGradient body(const DuvetLighting *lighting, double angle)
{
  double cosine = hypot(lighting->sun.x, lighting->sun.y), along = cosine + lighting->sun.z;
  double across = 1 / sqrt(fmax(1 - cosine * cosine / (along * along), 1e-3));
  DuvetGradient gradient = {"body", lighting->sun.x, lighting->sun.y, along, across, angle, BLACK};
  for (guint i = 0; i < DUVET_GRADIENT_STOPS; i++) {
    /* Closer together toward the terminator, where the light falls fastest. */
    double offset = sin(stop_share(i) * G_PI_2);
    gradient.stops[i].offset = offset;
    gradient.stops[i].opacity = darkening(1, intensity_at(lighting, cosine - offset * along));
  }
  return gradient;
}

/* Makes up part of what the body leaves too bright on the sunward edge. */
static DuvetGradient limb(const DuvetLighting *lighting)
{
  double cosine = hypot(lighting->sun.x, lighting->sun.y);
  double most =
      0.6 * darkening(intensity_at(lighting, 2 * cosine - 1), intensity_at(lighting, 1)) + 0.06;
  DuvetGradient gradient = {"limb", 0, 0, 1, 1, 0, BLACK};
  for (guint i = 0; i < DUVET_GRADIENT_STOPS; i++) {
    gradient.stops[i].offset = sin(stop_share(i) * G_PI_2);
    gradient.stops[i].opacity = most * pow(1 - cos(stop_share(i) * G_PI_2), 2);
  }
  return gradient;
}

static DuvetGradient rim(void)
{
  DuvetGradient gradient = {"rim", 0, 0, 1, 1, 0, WHITE};
  for (guint i = 0; i < DUVET_GRADIENT_STOPS; i++) {
    gradient.stops[i].offset = 0.96 + 0.04 * stop_share(i);
    gradient.stops[i].opacity = 0.12 * stop_share(i) * stop_share(i);
  }
  return gradient;
}

static DuvetGradient highlight(const DuvetLighting *lighting, double angle)
{
  /* Out to the angle from H at which a two-hundredth is left, foreshortened toward the sun. */
  double radius = sin(acos(pow(0.005, 1.0 / lighting->shininess))),
         plain = duvet_srgb_encode(TYPICAL);
  DuvetGradient gradient = {"highlight",
                            lighting->halfway.x,
                            lighting->halfway.y,
                            radius * lighting->halfway.z,
                            radius,
                            angle,
                            WHITE};
  for (guint i = 0; i + 1 < DUVET_GRADIENT_STOPS; i++) {
    double added =
        lighting->gloss * pow(1 - pow(radius * stop_share(i), 2), lighting->shininess / 2.0);
    gradient.stops[i].offset = stop_share(i);
    gradient.stops[i].opacity = (duvet_srgb_encode(TYPICAL + added) - plain) / (1 - plain);
  }
  gradient.stops[DUVET_GRADIENT_STOPS - 1].offset = 1;
  return gradient;
}

void duvet_sphere_gradients(const DuvetLight *light, DuvetGradient gradients[DUVET_N_GRADIENTS])
{
  DuvetLighting lighting = duvet_light_on_spheres(light);
  double angle = duvet_light_screen_angle(light);
  gradients[0] = body(&lighting, angle);
  gradients[1] = limb(&lighting);
  gradients[2] = rim();
  gradients[3] = highlight(&lighting, angle);
}
