/* The problems that only the file can tell of. The rules that a move can break are SpConstraints. */

#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/formats/artifact/sp-artifact-private.h"
#include "model/include/sp-error.h"

/* Keeps these problems' subjects apart from those of the rules, which share their codes. */
#define STATED_GROUP(id) (G_GUINT64_CONSTANT (1) << 32 | (id))

static gboolean
has_schedule_moved (const SpProgram *program, const SpPlacement *placement)
{
  for (guint i = 0; i < program->engine_programs->len; i++)
    {
      SpMentionId site = g_array_index (program->engine_programs, SpEngineProgram, i).site;

      if (sp_program_task_has_moved (program, sp_program_task_of (program, site), placement))
        return TRUE;
    }
  for (guint i = 0; i < program->tallies->len; i++)
    {
      const SpTally *tally = &g_array_index (program->tallies, SpTally, i);

      if (tally->kind == SP_TALLY_SIGNAL
          && sp_program_task_has_moved (program, sp_program_task_of (program, tally->subject), placement))
        return TRUE;
    }
  return FALSE;
}

gboolean
sp_artifact_is_stale (const SpArtifact *self, const SpPlacement *placement)
{
  g_autoptr (GBytes) schedule = NULL;

  if (!self->program->has_certificate || !has_schedule_moved (self->program, placement))
    return self->opened_stale;
  if (!self->opened_stale)
    return TRUE;

  /* These moves may take back those that an earlier run saved. */
  schedule = sp_artifact_splice_to_bytes (self, placement, self->program->schedule_text);
  return !sp_schedule_has_digest (schedule, self->program->digest);
}

static void
check_certificate (const SpArtifact *self, const SpPlacement *placement, GPtrArray *problems)
{
  if (!sp_artifact_is_stale (self, placement))
    return;

  if (self->files_beside != NULL)
    sp_problems_add (problems, "StaleCertificate", SP_SEVERITY_WARNING, 0,
                     _ ("The certificate no longer fits the schedule: certify the program again. These files "
                        "beside it are stale too: %s."),
                     self->files_beside);
  else
    sp_problems_add (
        problems, "StaleCertificate", SP_SEVERITY_WARNING, 0,
        _ ("The certificate no longer fits the schedule: certify the program again. Any placement.txt, "
           "certificate.json, certificate.whole.json or report.json that came with it is stale too."));
}

static gboolean
is_stated_well (const SpGroup *group, SpSite sender)
{
  gboolean is_row = group->y0.value == group->y1.value && group->x0.value < group->x1.value;
  gboolean is_column = group->x0.value == group->x1.value && group->y0.value < group->y1.value;

  return (g_str_equal (group->direction, "Row") ? is_row : is_column) && sender.x == group->x0.value
         && sender.y == group->y0.value;
}

/* Whether the members are on the rectangle's cells, given that they make a line at all. */
static gboolean
fits_members (const SpGroup *group, const SpProgram *program, const SpPlacement *placement)
{
  const guint32 *members = sp_program_ids (program, group->members);
  guint n_cells = (guint) (group->x1.value - group->x0.value + group->y1.value - group->y0.value + 1);

  for (guint i = 0; i < group->members.count; i++)
    if (placement->sites[members[i]].x > group->x1.value || placement->sites[members[i]].y > group->y1.value)
      return FALSE;
  return group->members.count == n_cells && members[0] == sp_program_task_of (program, group->sender);
}

static void
check_stated_group (const SpProgram *program, guint32 id, const SpPlacement *placement, GPtrArray *problems)
{
  const SpGroup *group = sp_program_group (program, id);
  SpTaskId sender = sp_program_task_of (program, group->sender);
  SpProblem *problem;

  if (!is_stated_well (group, placement->sites[sender]))
    problem = sp_problems_add (problems, "GroupMalformed", SP_SEVERITY_ERROR, STATED_GROUP (id),
                               _ ("The rectangle of multicast group %u must be a line in the group’s "
                                  "direction, with the sender at its low end."),
                               id);
  else if (!fits_members (group, program, placement))
    problem = sp_problems_add (
        problems, "GroupMemberMismatch", SP_SEVERITY_ERROR, STATED_GROUP (id),
        _ ("The rectangle and the sender of multicast group %u are not where its stages are."), id);
  else
    return;
  sp_problem_add_task (problem, placement, sender);
}

/* The file's own rectangle stands until a member moves. A group whose rule is broken is reported by that. */
static void
check_stated_groups (const SpArtifact *self, const SpPlacement *placement, GPtrArray *problems)
{
  guint rule = self->rule_tensors->len;

  for (guint32 id = 0; id < self->program->groups->len; id++)
    {
      const SpGroup *group = sp_program_group (self->program, id);
      gboolean is_reported = group->members.count > 0 && !sp_constraint_holds (self->opened, rule++);

      if (!is_reported && !sp_group_has_moved (group, self->program, placement))
        check_stated_group (self->program, id, placement, problems);
    }
}

/* A site off the target is OutOfBounds already. */
static void
check_mesh (const SpProgram *program, const SpPlacement *placement, GPtrArray *problems)
{
  SpProblem *problem = NULL;

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      SpSite site = placement->sites[task];

      if ((site.x < program->mesh[0] && site.y < program->mesh[1])
          || !sp_target_has_site (placement->target, site))
        continue;
      if (problem == NULL)
        problem = sp_problems_add (
            problems, "OutsideMesh", SP_SEVERITY_WARNING, 0,
            _ ("Some sites lie outside the artifact’s %u × %u mesh. The compiler does not check this."),
            (guint) program->mesh[0], (guint) program->mesh[1]);
      sp_problem_add_task (problem, placement, task);
    }
}

static void
repeat_faults (const SpArtifact *self, const SpPlacement *placement, GPtrArray *problems)
{
  for (guint i = 0; i < self->faults->len; i++)
    {
      const SpProblem *fault = self->faults->pdata[i];
      SpProblem *problem
          = sp_problems_add (problems, fault->code, fault->severity, fault->subject, "%s", fault->message);

      for (guint j = 0; j < fault->tasks->len; j++)
        sp_problem_add_task (problem, placement, g_array_index (fault->tasks, SpTaskId, j));
    }
}

void
sp_artifact_check (const SpOrigin *origin, const SpPlacement *placement, GPtrArray *problems)
{
  const SpArtifact *self = (const SpArtifact *) origin;

  repeat_faults (self, placement, problems);
  check_stated_groups (self, placement, problems);
  check_mesh (self->program, placement, problems);
  check_certificate (self, placement, problems);
}

gboolean
sp_artifact_accepts (const SpOrigin *origin, const SpPlacement *placement, GError **error)
{
  const SpArtifact *self = (const SpArtifact *) origin;

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    if (sp_program_task_has_moved (self->program, task, placement)
        && sp_placement_count_at (placement, placement->sites[task]) > 1)
      {
        g_autofree char *site = sp_site_describe (placement->sites[task]);

        g_set_error (error, SP_ERROR, SP_ERROR_REFUSED,
                     _ ("Two tasks cannot share %s: the artifact would have two programs for one engine "
                        "(DuplicateEngineProgram), and they could not be parted again."),
                     site);
        return FALSE;
      }

  if (self->program->form == SP_FORM_PLACEMENT && !sp_constraints_survive (self->opened, placement))
    {
      g_set_error (error, SP_ERROR, SP_ERROR_REFUSED,
                   _ ("The move breaks a multicast group. A bare placement does not record who belongs to "
                      "one, so it could not be mended afterwards."));
      return FALSE;
    }
  return TRUE;
}
