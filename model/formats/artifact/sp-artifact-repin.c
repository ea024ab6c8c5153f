/* Lets pinned tensors follow a shard to its new chip. */

#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-artifact-private.h"
#include "model/include/sp-error.h"
#include "model/workload/sp-workload-edit.h"

#define MAX_TENSORS_NAMED 4

/* The chip that holds all the tasks of @rule, or else the rule's own. */
static SpChipId
find_new_chip (const SpPlacement *placement, const SpConstraint *rule)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, rule->tasks);
  SpChipId chip = placement->sites[tasks[0]].chip;

  for (guint i = 1; i < rule->tasks.count; i++)
    if (placement->sites[tasks[i]].chip != chip)
      return rule->chip;
  return chip < placement->target->stated.n_chips ? chip : rule->chip;
}

char *
sp_artifact_describe_repin (SpDocument *document)
{
  const SpArtifact *self = sp_artifact_of (document);
  const SpPlacement *placement = sp_document_get_placement (document);
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_tensors = 0;

  for (guint i = 0; self != NULL && i < self->rule_tensors->len; i++)
    {
      const SpConstraint *rule = sp_workload_constraint (placement->workload, i);

      if (find_new_chip (placement, rule) != rule->chip && ++n_tensors <= MAX_TENSORS_NAMED + 1)
        g_string_append_printf (names, "%s%s", n_tensors > 1 ? ", " : "",
                                n_tensors > MAX_TENSORS_NAMED ? "…" : rule->name);
    }
  if (n_tensors == 0)
    return NULL;

  return g_strdup_printf (
      g_dngettext (
          GETTEXT_PACKAGE,
          "%u tensor (%s) is now used only from another chip than the one it is pinned to. If you re-pin it, "
          "change the source to match: the compiler certifies a placement only against the same pins.",
          "%u tensors (%s) are now used only from other chips than those they are pinned to. If you re-pin "
          "them, change the source to match: the compiler certifies a placement only against the same pins.",
          n_tensors),
      n_tensors, names->str);
}

static void
move_memories (const SpArtifact *self, SpWorkloadDraft *draft)
{
  for (guint i = 0; i < self->flow_tensors->len; i++)
    {
      guint32 tensor = g_array_index (self->flow_tensors, guint32, i);
      SpFlow *flow = &g_array_index (draft->flows, SpFlow, i);
      SpEndpoint *to = &g_array_index (draft->destinations, SpEndpoint, flow->first_destination);

      if (tensor != SP_NO_ID)
        (flow->from.kind == SP_ENDPOINT_MEMORY ? &flow->from : to)->chip = sp_artifact_get_pin (self, tensor);
    }
}

static gboolean
repin (SpDocument *document, const SpArtifact *self, GError **error)
{
  g_autoptr (SpPlacement) before = sp_document_copy_placement (document);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (before->workload);
  SpArtifact *repinned = sp_artifact_with_pins (self, g_array_copy (self->pins));
  g_autoptr (SpOrigin) origin = &repinned->parent;
  g_autoptr (SpPlacement) after = NULL;

  for (guint i = 0; i < self->rule_tensors->len; i++)
    {
      SpConstraint *rule = &g_array_index (draft->constraints, SpConstraint, i);

      rule->chip = find_new_chip (before, sp_workload_constraint (before->workload, i));
      g_array_index (repinned->pins, SpChipId, g_array_index (self->rule_tensors, guint32, i)) = rule->chip;
    }
  move_memories (repinned, draft);

  after = sp_placement_with_draft (before, draft, error);
  if (after != NULL)
    sp_document_replace (document, after, origin, _ ("Re-pin tensors"));
  return after != NULL;
}

gboolean
sp_artifact_repin (SpDocument *document, GError **error)
{
  g_autofree char *description = sp_artifact_describe_repin (document);

  if (description != NULL)
    return repin (document, sp_artifact_of (document), error);
  g_set_error (error, SP_ERROR, SP_ERROR_REFUSED, _ ("No tensor is used only from another chip."));
  return FALSE;
}
