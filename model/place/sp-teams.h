/* Sets of tasks that are worth moving as one: multicasts, matmuls, collectives, the lines of a format's
 * rules, named groups, and the blocks that overlapping multicasts and lines form. */
#pragma once

#include "sp-constraints.h"

/* Larger sets take too long to cost for what a blind move of them is likely to gain. */
#define SP_MAX_TEAM 4096

typedef struct
{
  SpMembers members; /* a span of SpTeams.tasks, in the order in which a rectangle is to take them */
  guint width;       /* of the rectangle that it was made for, or 0 */
} SpTeam;

typedef struct
{
  GArray *teams; /* SpTeam: of two or more tasks, all movable */
  GArray *tasks; /* SpTaskId */
} SpTeams;

SpTeams *sp_teams_new (const SpConstraints *constraints);
void sp_teams_free (SpTeams *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTeams, sp_teams_free)
