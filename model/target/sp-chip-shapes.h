/* The ways to lay out one connected set of chips. Each sets the positions of that set alone. */
#pragma once

#include "model/target/sp-target-private.h"

typedef struct
{
  GArray **neighbours;       /* guint, by chip: ascending, each once */
  SpChipPosition *positions; /* by chip */
  const guint *chips;        /* the set, breadth first */
  guint n_chips;
  gboolean runs_east; /* every link leaves by an east edge and arrives at a west one */
} SpCluster;

/* A line or a ring. FALSE if the cluster is neither. */
gboolean sp_cluster_lay_out_chain (const SpCluster *self);

/* The squarest grid whose every side is a link; tori and cubes contain one. FALSE if none is found. */
gboolean sp_cluster_lay_out_grid (const SpCluster *self);

/* Chip by chip, each as near to its neighbours as it can be without touching a stranger. */
void sp_cluster_lay_out_freely (const SpCluster *self);
