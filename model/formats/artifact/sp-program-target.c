/* Finds the machine that a program is for. An envelope names it; a bare program only hints at it. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/formats/artifact/sp-artifact-private.h"
#include "model/include/sp-error.h"
#include "model/target/sp-target-edit.h"

/* On a tie the earlier wins, so smaller machines come first. */
static const char *const candidates[]
    = { "n300", "t3k", "n150", "wormhole", "galaxy", "blackhole", "sn50", "sn40l", "gpu", "fabric" };

/* What the program asks of a machine. */
typedef struct
{
  const SpProgram *program;
  SpInterconnect interconnect;
  gboolean streams; /* it uses handshakes that only dataflow machines have */
  guint last_chip;
  guint n_chips; /* as many as hold tasks, and enough for every pinned tensor */
  guint64 site_bytes;
} Needs;

static gboolean
has_name (GPtrArray *names, const char *name)
{
  return g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

static Needs
find_needs (const SpProgram *self)
{
  g_autoptr (GHashTable) chips = g_hash_table_new (NULL, NULL);
  Needs needs
      = { .program = self, .interconnect = self->groups->len > 0 ? SP_INTERCONNECT_MULTICAST_RECT : 0 };

  for (guint bit = 0; bit < SP_N_INTERCONNECTS; bit++)
    if (has_name (self->interconnects, sp_interconnect_names[bit]))
      needs.interconnect |= 1U << bit;
  needs.streams = has_name (self->handshakes, "ValidReady") || has_name (self->handshakes, "Token");

  for (SpTaskId task = 0; task < self->tasks->len; task++)
    {
      g_hash_table_add (chips, GUINT_TO_POINTER (sp_program_task (self, task)->site.chip));
      needs.last_chip = MAX (needs.last_chip, sp_program_task (self, task)->site.chip);
    }
  needs.n_chips = g_hash_table_size (chips);
  for (guint32 id = 0; id < self->tensors->len; id++)
    needs.n_chips = MAX (needs.n_chips, sp_program_tensor (self, id)->chip.value + 1U);
  needs.last_chip = MAX (needs.last_chip + 1, needs.n_chips) - 1;

  for (guint32 id = 0; id < self->buffers->len; id++)
    if (sp_buffer_takes_memory (sp_program_buffer (self, id)))
      needs.site_bytes = MAX (needs.site_bytes, sp_program_buffer (self, id)->at.offset
                                                    + sp_program_buffer (self, id)->at.bytes);
  return needs;
}

static guint
measure_mesh_gap (const SpTarget *target, const SpProgram *program)
{
  return (guint) (ABS ((int) target->mesh_width - (int) program->mesh[0])
                  + ABS ((int) target->mesh_height - (int) program->mesh[1]));
}

/* The compiler plans for a Blackhole with one column harvested, which the built-in one keeps. */
static gboolean
has_mesh (const SpTarget *target, const SpProgram *program)
{
  return measure_mesh_gap (target, program) == 0
         || (g_str_equal (target->stated.name, "blackhole") && program->mesh[0] + 1 == target->mesh_width
             && program->mesh[1] == target->mesh_height);
}

/* Lower is better. Each shortfall outweighs all that come after it. */
static guint64
rate (const SpTarget *target, const Needs *needs)
{
  const SpProgram *program = needs->program;
  gboolean is_array = (target->stated.interconnect & SP_INTERCONNECT_NEAREST_NEIGHBOUR) != 0;
  gboolean wants_array = (needs->interconnect & SP_INTERCONNECT_NEAREST_NEIGHBOUR) != 0
                         || program->mesh[0] * program->mesh[1] == 1;
  gboolean streams = is_array || (target->stated.interconnect & SP_INTERCONNECT_CROSSBAR) != 0;
  const gboolean shortfalls[] = {
    (needs->interconnect & ~target->stated.interconnect) != 0,
    is_array != wants_array,
    !has_mesh (target, program),
    program->handshakes->len > 0 && streams != needs->streams,
    target->stated.site_memory_bytes != 0 && target->stated.site_memory_bytes < needs->site_bytes,
    target->stated.n_chips <= needs->last_chip,
  };
  guint64 rating = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (shortfalls); i++)
    rating = rating << 1 | (guint64) shortfalls[i];
  return rating << 32 | measure_mesh_gap (target, program);
}

static SpTarget *
load_nearest (const Needs *needs, GError **error)
{
  g_autoptr (SpTarget) best = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      g_autoptr (SpTarget) target = sp_target_load (candidates[i], error);

      if (target == NULL)
        return NULL;
      if (best != NULL && rate (best, needs) <= rate (target, needs))
        continue;
      g_clear_pointer (&best, sp_target_unref);
      best = g_steal_pointer (&target);
    }
  return g_steal_pointer (&best);
}

/* The envelope calls the SN50 "sn50" in one place and "sn50-rdu" in another. */
static const char *
find_named (const SpProgram *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      g_autofree char *name = g_strconcat (candidates[i], "-rdu", NULL);

      if (g_strcmp0 (self->target_chip, candidates[i]) == 0 || g_strcmp0 (self->target_name, name) == 0)
        return candidates[i];
    }
  return NULL;
}

/* The compiler also plans for a GPU that opts in to more shared memory, and for two larger FPGAs. */
static guint64
choose_site_memory (const SpTarget *target, const Needs *needs)
{
  static const struct
  {
    const char *name;
    guint64 bytes;
  } variants[] = { { "gpu", 101376 }, { "fabric", 552960 }, { "fabric", 1495040 } };
  guint64 bytes = target->stated.site_memory_bytes;

  for (gsize i = 0; i < G_N_ELEMENTS (variants) && bytes < needs->site_bytes; i++)
    if (g_str_equal (variants[i].name, target->stated.name))
      bytes = variants[i].bytes;
  return bytes;
}

static gboolean
suits (const SpTarget *target, const Needs *needs)
{
  return measure_mesh_gap (target, needs->program) == 0 && target->stated.n_chips >= needs->n_chips
         && choose_site_memory (target, needs) == target->stated.site_memory_bytes;
}

static gboolean
fit_draft (SpTargetDraft *draft,
           const SpTarget *original,
           const Needs *needs,
           GPtrArray *assumptions,
           GError **error)
{
  guint width = (guint) needs->program->mesh[0];
  guint height = (guint) needs->program->mesh[1];

  draft->site_memory_bytes = choose_site_memory (original, needs);
  if (draft->site_memory_bytes != original->stated.site_memory_bytes)
    g_ptr_array_add (
        assumptions,
        g_strdup_printf (
            _ ("The sites of %s were given %llu bytes, as on the compiler’s larger variant of it."),
            original->stated.name, (unsigned long long) draft->site_memory_bytes));
  if (measure_mesh_gap (original, needs->program) != 0)
    {
      g_ptr_array_add (assumptions,
                       g_strdup_printf (_ ("The mesh of %s was changed to the artifact’s %u × %u."),
                                        original->stated.name, width, height));
      if (!sp_target_draft_set_width (draft, width, error)
          || !sp_target_draft_set_height (draft, height, error))
        return FALSE;
    }
  if (original->stated.n_chips < needs->n_chips)
    {
      gboolean links_all = (guint64) needs->n_chips * (needs->n_chips - 1) / 2 <= SP_MAX_CHIP_LINKS;

      g_ptr_array_add (
          assumptions,
          g_strdup_printf (links_all ? _ ("%s was given the artifact’s %u chips, each linked to every other.")
                                     : _ ("%s was given the artifact’s %u chips, linked as a torus."),
                           original->stated.name, needs->n_chips));
      return sp_target_draft_set_chips (draft, needs->n_chips,
                                        links_all ? SP_TOPOLOGY_FULLY_CONNECTED : SP_TOPOLOGY_TORUS, error);
    }
  return TRUE;
}

/* A task is all that is on a site, so a site holds one whatever the machine. @needs may be NULL. */
static SpTarget *
adapt (SpTarget *target, const Needs *needs, GPtrArray *assumptions, GError **error)
{
  g_autoptr (SpTargetDraft) draft = NULL;

  if (target->stated.tasks_per_site == 1 && (needs == NULL || suits (target, needs)))
    return sp_target_ref (target);

  draft = sp_target_edit (target);
  draft->tasks_per_site = 1;
  if (needs != NULL && !fit_draft (draft, target, needs, assumptions, error))
    return NULL;
  return sp_target_seal (draft, error);
}

static gboolean
check_pins (const SpProgram *self, const SpTarget *target, GError **error)
{
  for (guint32 id = 0; id < self->tensors->len; id++)
    {
      const SpTensor *tensor = sp_program_tensor (self, id);
      g_autofree char *name = NULL;

      if (tensor->chip.value < target->stated.n_chips)
        continue;
      name = sp_spelling_quote (tensor->name);
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("at tensors[%u].chip: %s is pinned to chip %u, but the last chip of %s is %u"), id,
                   name, tensor->chip.value, target->stated.name, target->stated.n_chips - 1);
      return FALSE;
    }
  return TRUE;
}

SpTarget *
sp_program_choose_target (const SpProgram *self, SpTarget *given, GPtrArray *assumptions, GError **error)
{
  const char *name = find_named (self);
  g_autoptr (SpTarget) target = NULL;
  Needs needs;

  if (given != NULL)
    return check_pins (self, given, error) ? adapt (given, NULL, assumptions, error) : NULL;

  needs = find_needs (self);
  target = name != NULL ? sp_target_load (name, error) : load_nearest (&needs, error);
  if (target == NULL)
    return NULL;

  if (name == NULL && self->target_name != NULL)
    g_ptr_array_add (
        assumptions,
        g_strdup_printf (
            _ ("The artifact’s target, %s, is not built in. It is costed on %s, the nearest that is."),
            self->target_name, target->stated.name));
  else if (name == NULL)
    g_ptr_array_add (
        assumptions,
        g_strdup_printf (_ ("The artifact names no target. It is costed on %s, the nearest built-in one."),
                         target->stated.name));
  return adapt (target, &needs, assumptions, error);
}
