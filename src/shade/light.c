/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "shade/light.h"

#include <math.h>

#define GLASS_FLOOR 0.3
#define GLASS_SHEEN 0.35
#define SPHERE_GLOSS 6

const char *const duvet_finish_ids[] = {"matte", "glass", "flat", NULL};

const DuvetLightRange duvet_light_ranges[DUVET_N_LIGHT_PARAMETERS] = {
    [DUVET_LIGHT_AZIMUTH] = {"azimuth", 0, 360, 315},
    [DUVET_LIGHT_ELEVATION] = {"elevation", 0, 90, 55},
    [DUVET_LIGHT_AMBIENT] = {"ambient", 0, 1, 0.15},
    [DUVET_LIGHT_DIFFUSE] = {"diffuse", 0, 2, 0.95},
    [DUVET_LIGHT_GLOSS] = {"gloss", 0, 1, 0.05},
    [DUVET_LIGHT_SHININESS] = {"shininess", 1, 256, 32, TRUE},
    [DUVET_LIGHT_DEPTH] = {"cushion-depth", 0, 4, 1},
};

/* Under a sun at 315°. A lamp keeps the top 1/n of its range. */
static const struct {
  double n, x, y, z, divisor;
} glass_lamps[DUVET_N_LAMPS] = {
    {5, 2, 0, 6, 7},
    {3, 1, 4, 6, 8.5},
    {15, -6, -3, 9, 11.7},
    {17, -3, -6, 9, 11.3},
};

DuvetLight duvet_light_standard(void)
{
  DuvetLight light = {DUVET_FINISH_MATTE};
  for (guint i = 0; i < DUVET_N_LIGHT_PARAMETERS; i++)
    light.values[i] = duvet_light_ranges[i].standard;
  return light;
}

static double radians(double degrees)
{
  return degrees * G_PI / 180;
}

static DuvetLighting prepare(const DuvetLight *light)
{
  const double *values = light->values;
  double azimuth = radians(values[DUVET_LIGHT_AZIMUTH]),
         elevation = radians(values[DUVET_LIGHT_ELEVATION]);
  DuvetVector sun = {cos(elevation) * sin(azimuth), -cos(elevation) * cos(azimuth), sin(elevation)};
  double length = sqrt(sun.x * sun.x + sun.y * sun.y + (sun.z + 1) * (sun.z + 1));
  DuvetLighting lighting = {
      .finish = light->finish,
      .sun = sun,
      .halfway = {sun.x / length, sun.y / length, (sun.z + 1) / length},
      .ambient = values[DUVET_LIGHT_AMBIENT],
      .diffuse = values[DUVET_LIGHT_DIFFUSE],
      .gloss = values[DUVET_LIGHT_GLOSS],
      .shininess = (int)lround(values[DUVET_LIGHT_SHININESS]),
      .floor = GLASS_FLOOR,
      .sheen = GLASS_SHEEN,
  };

  /* Turning the lamps with the sun once saves turning every normal against it. */
  double turn = azimuth - radians(315);
  for (guint i = 0; i < DUVET_N_LAMPS; i++) {
    double n = glass_lamps[i].n, gain = n / 2 / glass_lamps[i].divisor;
    double x = glass_lamps[i].x * gain, y = glass_lamps[i].y * gain;
    lighting.lamps[i].direction = (DuvetVector){
        x * cos(turn) - y * sin(turn), x * sin(turn) + y * cos(turn), glass_lamps[i].z * gain};
    lighting.lamps[i].offset = 1 - n / 2;
  }
  return lighting;
}

DuvetLighting duvet_light_on_cushions(const DuvetLight *light)
{
  DuvetLighting lighting = prepare(light);
  if (light->values[DUVET_LIGHT_DEPTH] == 0)
    lighting.finish = DUVET_FINISH_FLAT;
  return lighting;
}

DuvetLighting duvet_light_on_spheres(const DuvetLight *light)
{
  DuvetLighting lighting = prepare(light);
  lighting.gloss *= SPHERE_GLOSS;
  return lighting;
}
