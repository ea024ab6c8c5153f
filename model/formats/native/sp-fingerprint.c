#include "model/formats/native/sp-fingerprint.h"

#include "model/formats/native/sp-rules-json.h"
#include "model/formats/native/sp-target-json.h"
#include "model/formats/native/sp-workload-json.h"

/* The digest of a set is the sum of its members', which ignores their order. */
typedef struct
{
  SpJsonWriter *json;
  GChecksum *checksum;
  guint64 sum;
} Digest;

static Digest
begin (void)
{
  return (Digest){ sp_json_writer_new (NULL, NULL), g_checksum_new (G_CHECKSUM_MD5) };
}

static void
add_written (Digest *self)
{
  guint64 words[2];
  gsize length = sizeof words;

  g_checksum_update (self->checksum, (const guchar *) sp_json_writer_get_text (self->json), -1);
  g_checksum_get_digest (self->checksum, (guint8 *) words, &length);
  self->sum += GUINT64_FROM_BE (words[0]);
  g_checksum_reset (self->checksum);
  sp_json_writer_reset (self->json);
}

static guint64
end (Digest *self)
{
  sp_json_writer_free (self->json);
  g_checksum_free (self->checksum);
  return self->sum;
}

static int
compare_harvested (gconstpointer a, gconstpointer b)
{
  const SpHarvestedLine *lines[] = { a, b };

  if (lines[0]->chip != lines[1]->chip)
    return lines[0]->chip - lines[1]->chip;

  return lines[0]->is_row != lines[1]->is_row ? lines[0]->is_row - lines[1]->is_row
                                              : lines[0]->line - lines[1]->line;
}

static int
compare_sites (gconstpointer a, gconstpointer b)
{
  guint64 keys[] = { sp_site_key (*(const SpSite *) a), sp_site_key (*(const SpSite *) b) };

  return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

guint64
sp_fingerprint_target (const SpTarget *target)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit (target);
  Digest digest = begin ();

  g_clear_pointer (&draft->name, g_free);
  g_clear_pointer (&draft->extra, g_free);
  memset (draft->accuracy, 0, sizeof draft->accuracy);
  g_array_set_size (draft->stubs, 0);
  g_array_set_size (draft->chip_positions, 0);
  g_array_sort (draft->harvested, compare_harvested);
  g_array_sort (draft->reserved, compare_sites);
  g_array_sort (draft->dispatch, compare_sites);

  sp_target_draft_write_json (draft, digest.json, NULL);
  add_written (&digest);
  return end (&digest);
}

static void
add_tasks (Digest *self, const SpWorkload *workload)
{
  for (SpTaskId task = 0; task < workload->stated.tasks->len; task++)
    {
      sp_json_open_object (self->json, NULL, SP_JSON_COMPACT);
      sp_json_write_string (self->json, "name", sp_workload_task (workload, task)->name);
      sp_workload_write_task_members (workload, task, self->json);
      sp_json_close (self->json);
      add_written (self);
    }
}

/* The defaults add nothing, so that the digests in older files still match. */
static void
add_timing (Digest *self, const SpWorkload *workload)
{
  if (workload->stated.schedule == SP_SCHEDULE_CONCURRENT && workload->stated.iterations == 1
      && workload->stated.phase_notes->len == 0 && workload->stated.decode.users == 0)
    return;

  sp_json_open_object (self->json, NULL, SP_JSON_COMPACT);
  sp_workload_write_timing (workload, self->json);
  sp_json_close (self->json);
  add_written (self);
}

guint64
sp_fingerprint_workload (const SpWorkload *workload)
{
  Digest digest = begin ();

  add_tasks (&digest, workload);
  add_timing (&digest, workload);
  for (guint i = 0; i < workload->n_stated_flows; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);
      SpFlowDetail detail = *sp_workload_detail (workload, flow);

      detail.label = detail.extra = NULL;
      sp_workload_write_flow (workload, flow, &detail, digest.json);
      add_written (&digest);
    }

  for (guint i = 0; i < workload->stated.collectives->len; i++)
    {
      SpCollective collective = *sp_workload_collective (workload, i);

      collective.name = collective.extra = NULL;
      sp_workload_write_collective (workload, &collective, digest.json);
      add_written (&digest);
    }

  for (guint i = 0; i < workload->stated.matmuls->len; i++)
    {
      SpMatmul matmul = *sp_workload_matmul (workload, i);

      matmul.name = matmul.extra = NULL;
      sp_workload_write_matmul (workload, &matmul, digest.json);
      add_written (&digest);
    }

  return end (&digest);
}

static guint64
fingerprint_rules (const SpWorkload *workload)
{
  Digest digest = begin ();

  for (guint i = 0; i < sp_workload_get_n_rules (workload); i++)
    if (!sp_workload_rule (workload, i)->is_implied)
      {
        sp_rule_write_json (workload, sp_workload_rule (workload, i), digest.json);
        add_written (&digest);
      }

  return end (&digest);
}

gboolean
sp_workloads_state_the_same (const SpWorkload *a, const SpWorkload *b)
{
  return a == b
         || (fingerprint_rules (a) == fingerprint_rules (b)
             && sp_fingerprint_workload (a) == sp_fingerprint_workload (b));
}
