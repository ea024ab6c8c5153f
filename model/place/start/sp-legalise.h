/* Turns points into seats, keeping their order along both axes as far as it can. */
#pragma once

#include "model/place/start/sp-vacancies.h"

typedef struct
{
  float at[2]; /* in sites: whole numbers are their middles */
  guint32 node;
} SpPoint;

/* Moves each point to a site of @area that has a seat for it. Reorders @points. */
void sp_legalise (const SpVacancies *vacancies, SpArea area, SpPoint *points, guint n_points);
