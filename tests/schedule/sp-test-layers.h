/* Seeded dataflow graphs for tests and benchmarks. */
#pragma once

#include "model/placement/sp-placement.h"

typedef struct
{
  guint n_layers;
  guint width;
  guint fan_in;         /* flows into each task from the layer before */
  guint max_compute;    /* cycles */
  guint max_bytes;      /* of a flow */
  guint tasks_per_site; /* 0 is as 1 */
} SpTestLayers;

/* Scattered at random over the smallest square mesh that holds them. */
SpPlacement *sp_test_layers_scatter (SpTestLayers shape, guint32 seed);
