#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/artifact/sp-artifact-private.h"
#include "model/formats/common/sp-file-format.h"
#include "model/io/sp-json-reader.h"

static gboolean
write_artifact (const SpOrigin *origin,
                const SpPlacement *placement,
                GOutputStream *stream,
                GCancellable *cancellable,
                GError **error)
{
  const SpArtifact *self = (const SpArtifact *) origin;
  SpSpan whole = { 0, (guint32) g_bytes_get_size (self->program->bytes) };

  return sp_artifact_accepts (origin, placement, error)
         && sp_artifact_splice (self, placement, whole, stream, cancellable, error);
}

static gboolean
write_placement (const SpOrigin *origin,
                 const SpPlacement *placement,
                 GOutputStream *stream,
                 GCancellable *cancellable,
                 GError **error)
{
  const SpArtifact *self = (const SpArtifact *) origin;
  g_autoptr (GBytes) edited = sp_artifact_splice_to_bytes (self, placement, self->program->placement_text);
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (edited, NULL, cancellable);
  g_autoptr (GString) compact = g_string_new (NULL);

  sp_json_read_raw (json, compact);
  g_string_append_c (compact, '\n');
  return sp_json_reader_finish (json, error)
         && g_output_stream_write_all (stream, compact->str, compact->len, NULL, cancellable, error);
}

static void
clear_artifact (SpOrigin *origin)
{
  SpArtifact *self = (SpArtifact *) origin;

  g_clear_pointer (&self->program, sp_program_unref);
  g_clear_pointer (&self->opened, sp_placement_unref);
  g_clear_pointer (&self->flow_tensors, g_array_unref);
  g_clear_pointer (&self->rule_tensors, g_array_unref);
  g_clear_pointer (&self->faults, g_ptr_array_unref);
  g_clear_pointer (&self->files_beside, g_free);
  g_clear_pointer (&self->pins, g_array_unref);
}

static const SpOriginClass artifact_class = {
  .format = SP_FORMAT_ARTIFACT,
  .check = sp_artifact_check,
  .accepts = sp_artifact_accepts,
  .write_placement = write_placement,
  .clear = clear_artifact,
};

const SpArtifact *
sp_artifact_of (SpDocument *document)
{
  const SpOrigin *origin = sp_document_get_origin (document);

  return origin != NULL && origin->klass == &artifact_class ? (const SpArtifact *) origin : NULL;
}

gboolean
sp_document_is_artifact (SpDocument *document)
{
  return sp_artifact_of (document) != NULL;
}

SpArtifact *
sp_artifact_with_pins (const SpArtifact *self, GArray *pins)
{
  SpArtifact *copy = g_atomic_rc_box_new (SpArtifact);

  *copy = *self;
  sp_program_ref (copy->program);
  sp_placement_ref (copy->opened);
  g_array_ref (copy->flow_tensors);
  g_array_ref (copy->rule_tensors);
  g_ptr_array_ref (copy->faults);
  copy->files_beside = g_strdup (self->files_beside);
  copy->pins = pins;
  return copy;
}

static char *
list_files_beside (GFile *file, GCancellable *cancellable)
{
  static const char *const names[]
      = { "placement.txt", "certificate.json", "certificate.whole.json", "report.json", "manifest.json" };
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  GString *list = g_string_new (NULL);

  for (gsize i = 0; folder != NULL && i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GFile) beside = g_file_get_child (folder, names[i]);

      if (g_file_query_exists (beside, cancellable))
        g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", names[i]);
    }
  return g_string_free (list, list->len == 0);
}

/* Takes @program. */
static SpArtifact *
new_artifact (SpProgram *program, GFile *file, GCancellable *cancellable)
{
  SpArtifact *self = g_atomic_rc_box_new0 (SpArtifact);
  g_autoptr (GBytes) schedule = sp_program_slice (program, program->schedule_text);

  self->parent.klass = &artifact_class;
  self->program = program;
  self->flow_tensors = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->rule_tensors = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->pins = g_array_new (FALSE, FALSE, sizeof (SpChipId));
  for (guint32 id = 0; id < program->tensors->len; id++)
    g_array_append_val (self->pins, sp_program_tensor (program, id)->chip.value);

  if (program->has_certificate)
    {
      self->opened_stale = !sp_schedule_has_digest (schedule, program->digest);
      self->files_beside = list_files_beside (file, cancellable);
    }
  return self;
}

static SpPlacement *
place (SpArtifact *self, SpTarget *target, GError **error)
{
  SpProgram *program = self->program;
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autofree SpSite *sites = NULL;

  if (program->tasks->len > SP_MAX_TASKS)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_LIMIT, _ ("the artifact uses more than %u sites"), SP_MAX_TASKS);
      return NULL;
    }

  sp_program_add_tasks (program, draft);
  sp_program_add_titles (program, draft);
  sp_program_derive_rules (program, draft, self->rule_tensors);
  if (!sp_program_derive_traffic (program, target, draft, self->flow_tensors, error))
    return NULL;

  sites = g_new (SpSite, program->tasks->len);
  for (SpTaskId task = 0; task < program->tasks->len; task++)
    sites[task] = sp_program_task (program, task)->site;
  return sp_placement_new_for_draft (target, draft, sites, NULL, error);
}

static void
add_once (GPtrArray *sentences, const char *sentence)
{
  if (!g_ptr_array_find_with_equal_func (sentences, sentence, g_str_equal, NULL))
    g_ptr_array_add (sentences, g_strdup (sentence));
}

static void
note_doubts (const SpProgram *program, SpDocumentInfo *info)
{
  const char *guessed
      = _ ("The sizes of element types that Siteplan does not know are taken from their names.");

  for (guint32 id = 0; id < program->tensors->len; id++)
    {
      const SpTensor *tensor = sp_program_tensor (program, id);

      if (g_str_equal (tensor->space, "Sram"))
        add_once (info->assumptions,
                  _ ("Tensors in SRAM have no site, so their reads and writes are not counted."));
      else if (!sp_tensor_is_pinned (tensor))
        add_once (info->assumptions,
                  _ ("Tensors that name no chip are taken to be in the memory of chip 0."));
      if (!sp_dtype_is_known (tensor->dtype))
        add_once (info->assumptions, guessed);
    }
  for (guint32 id = 0; id < program->buffers->len; id++)
    if (!sp_dtype_is_known (sp_program_buffer (program, id)->dtype))
      add_once (info->assumptions, guessed);

  if (program->form == SP_FORM_PLACEMENT)
    add_once (info->notices, _ ("A bare placement records no traffic, so there is no cost to show."));
  else
    add_once (
        info->assumptions,
        _ ("Each stage waits for all of its input. A kernel that streams it through its FIFOs is quicker."));
  if (program->form != SP_FORM_PLACEMENT && program->schedule_text.end == 0)
    add_once (info->assumptions,
              _ ("The program has no schedule, so its traffic is worked out from its stages."));
  for (guint i = 0; i < program->unknown_names->len; i++)
    g_ptr_array_add (
        info->notices,
        g_strdup_printf (_ ("“%s” is new to Siteplan. It is kept as it is, and adds no traffic."),
                         (const char *) program->unknown_names->pdata[i]));
}

SpDocument *
sp_artifact_read (GBytes *bytes,
                  GFile *file,
                  SpTarget *target,
                  SpProgress *progress,
                  GCancellable *cancellable,
                  GError **error)
{
  SpProgram *program = sp_program_read (bytes, progress, cancellable, error);
  g_autoptr (GPtrArray) assumptions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SpOrigin) origin = NULL;
  g_autoptr (SpTarget) chosen = NULL;
  g_autoptr (SpPlacement) placement = NULL;
  SpArtifact *self;
  SpDocument *document;
  SpDocumentInfo *info;

  if (program == NULL)
    return NULL;

  self = new_artifact (program, file, cancellable);
  origin = &self->parent;
  chosen = sp_program_choose_target (program, target, assumptions, error);
  placement = chosen != NULL ? place (self, chosen, error) : NULL;
  if (placement == NULL)
    return NULL;
  self->opened = sp_placement_copy (placement);
  self->faults = sp_program_find_faults (program, self->opened);

  document = sp_document_new_for_placement (placement, origin);
  info = sp_document_get_info (document);
  info->kind = SP_SOURCE_ARTIFACT;
  info->name = g_strdup (program->name);
  g_ptr_array_extend_and_steal (info->assumptions, g_steal_pointer (&assumptions));
  note_doubts (program, info);
  return document;
}

gboolean
sp_artifact_measure_edges (SpDocument *document, guint64 *total, guint *longest)
{
  const SpArtifact *self = sp_artifact_of (document);
  const SpPlacement *placement = sp_document_get_placement (document);

  *total = 0;
  *longest = 0;
  for (guint32 id = 0; self != NULL && id < self->program->edges->len; id++)
    {
      guint distance = sp_artifact_measure_edge (self, id, placement);

      *total += distance;
      *longest = MAX (*longest, distance);
    }
  return self != NULL && self->program->form != SP_FORM_PLACEMENT;
}

guint
sp_artifact_measure_edge (const SpArtifact *self, guint32 edge, const SpPlacement *placement)
{
  guint32 index = sp_program_edge (self->program, edge)->flow;
  const SpFlow *flow = index != SP_NO_ID ? sp_workload_flow (placement->workload, index) : NULL;
  guint distance = 0;

  for (guint i = 0; flow != NULL && i < flow->n_destinations; i++)
    {
      SpTaskId to = sp_workload_destinations (placement->workload, flow)[i].index;

      distance = MAX (distance, sp_site_distance (placement->sites[flow->from.index], placement->sites[to]));
    }
  return distance;
}

static SpDocument *
read_input (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_all (input, SP_MAX_LOADED_BYTES, error);

  if (bytes == NULL)
    return NULL;

  return sp_artifact_read (bytes, sp_input_get_file (input), target, sp_input_get_progress (input),
                           sp_input_get_cancellable (input), error);
}

static gboolean
write_document (SpDocument *document,
                GOutputStream *stream,
                SpProgress *progress,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);

  if (sp_document_is_artifact (document))
    return write_artifact (sp_document_get_origin (document), placement, stream, cancellable, error);

  g_set_error_literal (
      error, SP_ERROR, SP_ERROR_UNSUPPORTED,
      _ ("only a compiler artifact, with its workload unchanged, can be written as an artifact"));
  return FALSE;
}

static SpMatch
probe_artifact (const SpProbe *probe)
{
  return probe->keys != NULL && sp_artifact_has_own_key (probe->keys) ? SP_MATCH_STRONG
                                                                      : sp_probe_any_object (probe);
}

const SpFileFormat sp_format_artifact = {
  .name = "artifact",
  .description = N_ ("a compiler artifact"),
  .probe = probe_artifact,
  .read = read_input,
  .has_sites = TRUE,
  .written_as = SP_FORMAT_ARTIFACT,
  .write = write_document,
};
