/* Seeded workloads for tests and benchmarks. */
#pragma once

#include "model/placement/sp-placement.h"

/* A grid of chips of 64 × 32 sites, with one cable at the middle of each shared side and a task on every
 * site. The full rack is 8 × 4 chips and has a million flows: 89% to a site within two steps each way (2%
 * of all are 1 × 4 multicasts), 10% to anywhere on the chip, and 1% to any other chip. */
SpPlacement *sp_test_rack (guint chips_x, guint chips_y, guint32 seed);

/* One square mesh with a task on every site, each sending to its neighbours. The wafer is 922 a side. */
SpPlacement *sp_test_wafer (guint side);

/* A small machine and workload in which anything may occur: every interconnect, routing and network,
 * harvesting, memories and cables with ports and without, phases, recorded order, collectives, matmuls. */
SpPlacement *sp_test_random_placement (GRand *rand);
SpTarget *sp_test_random_target (GRand *rand, guint n_chips, guint n_banks);

/* Mostly on the target, and sometimes just off it. */
SpSite sp_test_random_site (GRand *rand, const SpTarget *target);
