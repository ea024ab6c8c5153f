/* Keys may come in any order, but the version must be read before the rest, and the tasks before the traffic
 * that names them. A key that comes too early is left for another pass over the file, which costs less
 * memory than holding it. Files that Siteplan wrote need one pass. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-remarks-json.h"
#include "model/formats/native/sp-rules-json.h"
#include "model/formats/native/sp-site-json.h"
#include "model/formats/native/sp-target-json.h"
#include "model/formats/native/sp-target-names.h"
#include "model/formats/native/sp-workload-json.h"
#include "model/io/sp-number.h"

enum
{
  KEY_VERSION,
  KEY_NAME,
  KEY_TARGET,
  KEY_ASSUMPTIONS,
  KEY_REMARKS,
  KEY_MEASURED,
  KEY_TRAFFIC_UNKNOWN,
  KEY_LOWER_BOUND,
  KEY_SCHEDULE,
  KEY_ITERATIONS,
  KEY_DECODE,
  KEY_PHASES,
  KEY_TASKS,
  KEY_FLOWS,
  KEY_COLLECTIVES,
  KEY_MATMULS,
  KEY_CONSTRAINTS,
};

static const char *const document_keys[] = {
  "siteplan",        "name",        "target",      "assumptions", "remarks",     "measured",
  "traffic_unknown", "lower_bound", "schedule",    "iterations",  "decode",      "phases",
  "tasks",           "flows",       "collectives", "matmuls",     "constraints", NULL,
};

#define BIT(key) (1U << (key))

typedef struct
{
  SpWorkloadReader items;
  SpExtrasReader *extras; /* of the top level */
  SpExtrasReader *target_extras;
  guint n_passes;
  guint done;    /* bits by key */
  guint waiting; /* the keys that came too early */

  SpTarget *target;
  gboolean replaces_target;
  GArray *sites;     /* SpSite */
  GArray *is_stated; /* guint8 */
  GArray *pinned;    /* guint8 */
  char *name;
  GPtrArray *notices;
  GPtrArray *assumptions;
  GPtrArray *remarks;
  guint64 measured_cycles;
  char *measured_digest;   /* or NULL, for a time that a person wrote in */
  char *measured_workload; /* or NULL, as version 1 wrote none */
} Reader;

static void
reader_init (Reader *self, SpTarget *target, gboolean is_old)
{
  self->notices = g_ptr_array_new_with_free_func (g_free);
  self->assumptions = g_ptr_array_new_with_free_func (g_free);
  self->remarks = sp_remarks_new ();
  self->items.extras = sp_extras_reader_new (self->notices);
  self->items.inner_extras = sp_extras_reader_new (self->notices);
  self->items.draft = sp_workload_draft_new ();
  self->extras = sp_extras_reader_new (self->notices);
  self->target_extras = sp_extras_reader_new (self->notices);
  self->target = target != NULL ? sp_target_ref (target) : NULL;
  self->replaces_target = target != NULL;
  self->sites = g_array_new (FALSE, FALSE, sizeof (SpSite));
  self->is_stated = g_array_new (FALSE, FALSE, sizeof (guint8));
  self->pinned = g_array_new (FALSE, FALSE, sizeof (guint8));

  if (is_old)
    {
      sp_extras_reader_set_old (self->extras);
      sp_extras_reader_set_old (self->target_extras);
      sp_extras_reader_set_old (self->items.extras);
      g_ptr_array_add (
          self->notices,
          g_strdup_printf (_ ("Siteplan 1.0 saved this file with keys that have since been given a meaning. "
                              "They are kept with “%s” before their names, and have no effect."),
                           SP_OLD_KEY_PREFIX));
    }
}

static void
reader_clear (Reader *self)
{
  sp_extras_reader_free (self->items.extras);
  sp_extras_reader_free (self->items.inner_extras);
  sp_workload_draft_free (self->items.draft);
  sp_extras_reader_free (self->extras);
  sp_extras_reader_free (self->target_extras);
  g_clear_pointer (&self->target, sp_target_unref);
  g_array_unref (self->sites);
  g_array_unref (self->is_stated);
  g_array_unref (self->pinned);
  g_free (self->name);
  g_clear_pointer (&self->notices, g_ptr_array_unref);
  g_clear_pointer (&self->assumptions, g_ptr_array_unref);
  g_ptr_array_unref (self->remarks);
  g_free (self->measured_digest);
  g_free (self->measured_workload);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static void
read_version (SpJsonReader *json)
{
  gint64 version = sp_json_read_int (json, 1, G_MAXINT);

  if (version > SP_DOCUMENT_VERSION)
    sp_json_fail (json, SP_ERROR_UNSUPPORTED,
                  _ ("the document has format version %d, which needs a later Siteplan; this one reads up to "
                     "version %d"),
                  (int) version, SP_DOCUMENT_VERSION);
}

static void
read_target (Reader *self, SpJsonReader *json)
{
  g_autoptr (GError) error = NULL;

  if (self->target != NULL)
    sp_json_skip (json);
  else if (sp_json_peek (json) == SP_JSON_OBJECT)
    self->target = sp_target_read_json (json, self->target_extras);
  else if (sp_json_peek (json) == SP_JSON_STRING)
    self->target = sp_target_load_named (sp_json_read_string (json), &error);
  else
    sp_json_fail_expected (json, _ ("a built-in name, a shorthand or a target object"));

  if (error != NULL)
    sp_json_fail (json, error->code, "%s", error->message);
}

static void
read_assumptions (Reader *self, SpJsonReader *json)
{
  sp_json_begin_array (json);
  while (sp_json_next_within (json, self->assumptions->len, G_MAXUINT16))
    g_ptr_array_add (self->assumptions, g_strdup (sp_json_read_string (json)));
}

static void
read_measured (Reader *self, SpJsonReader *json)
{
  enum
  {
    CYCLES,
    DIGEST,
    WORKLOAD
  };
  static const char *const keys[] = { "cycles", "digest", "workload", NULL };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == CYCLES)
      self->measured_cycles = sp_json_read_uint (json, G_MAXUINT64);
    else if (key == DIGEST)
      self->measured_digest = g_strdup (sp_json_read_string (json));
    else if (key == WORKLOAD && sp_json_peek (json) == SP_JSON_STRING)
      self->measured_workload = g_strdup (sp_json_read_string (json));
    else
      sp_extras_keep (self->extras, json, "measured", keys);

  sp_json_require (json, CYCLES);
}

static void
add_task (Reader *self, SpJsonReader *json)
{
  g_autoptr (GError) error = NULL;
  const char *name = sp_json_read_string (json);

  if (!sp_json_failed (json) && sp_workload_draft_add_task (self->items.draft, name, &error) == SP_NO_TASK)
    sp_json_fail (json, error->code, "%s", error->message);
}

static void
read_task (Reader *self, SpJsonReader *json)
{
  enum
  {
    NAME,
    SITE,
    PINNED,
    GROUP,
    MEMORY_BYTES,
    COMPUTE_CYCLES,
    PHASE,
    TITLE,
    STEPS,
    HOME_CHIP,
    HOME_WIDTH,
    HOME_HEIGHT
  };
  static const char *const keys[] = { "name",           "site",        "pinned", "group", "memory_bytes",
                                      "compute_cycles", "phase",       "title",  "steps", "home_chip",
                                      "home_width",     "home_height", NULL };
  /* Of the keys that version 1 did not know. */
  static const SpJsonKind kinds[]
      = { [PHASE] = SP_JSON_NUMBER,     [TITLE] = SP_JSON_STRING,      [STEPS] = SP_JSON_ARRAY,
          [HOME_CHIP] = SP_JSON_NUMBER, [HOME_WIDTH] = SP_JSON_NUMBER, [HOME_HEIGHT] = SP_JSON_NUMBER };
  SpTask task = { 0 };
  SpTask *added;
  SpSite site = { 0 };
  guint8 is_stated = FALSE;
  guint8 is_pinned = FALSE;

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_extras_keep (self->items.extras, json, "", keys);
    else if (key == NAME)
      add_task (self, json);
    else if (key >= PHASE ? !sp_workload_read_is (&self->items, kinds[key], keys) : sp_json_skip_null (json))
      continue;
    else if (key == SITE)
      {
        site = sp_json_read_site (json, self->items.extras, "site");
        is_stated = TRUE;
      }
    else if (key == PINNED)
      is_pinned = (guint8) sp_json_read_boolean (json);
    else if (key == GROUP)
      task.group = sp_workload_read_text (&self->items);
    else if (key == MEMORY_BYTES || key == COMPUTE_CYCLES)
      *(key == MEMORY_BYTES ? &task.memory_bytes : &task.compute_cycles)
          = sp_json_read_uint (json, G_MAXUINT64);
    else if (key == TITLE)
      task.title = sp_workload_read_text (&self->items);
    else if (key == STEPS)
      sp_workload_read_steps (&self->items, &task);
    else if (key == HOME_CHIP)
      {
        task.home.has_chip = TRUE;
        task.home.chip = (SpChipId) sp_json_read_uint (json, G_MAXUINT16);
      }
    else if (key == HOME_WIDTH)
      task.home.width = (guint16) sp_json_read_int (json, 1, G_MAXUINT16);
    else if (key == HOME_HEIGHT)
      task.home.height = (guint16) sp_json_read_int (json, 1, G_MAXUINT16);
    else
      task.phase = (guint32) sp_json_read_uint (json, G_MAXUINT32);

  sp_workload_finish_steps (&self->items, &task);
  if ((task.home.width == 0) != (task.home.height == 0))
    sp_json_fail (json, SP_ERROR_INVALID, _ ("“home_width” and “home_height” go together"));
  if (!sp_json_require (json, NAME))
    return;

  added = sp_workload_draft_task (self->items.draft, self->sites->len);
  task.name = added->name;
  task.home.group = task.group;
  task.extra = sp_workload_take_extra (&self->items);
  *added = task;
  g_array_append_val (self->sites, site);
  g_array_append_val (self->is_stated, is_stated);
  g_array_append_val (self->pinned, is_pinned);
}

static void
read_member (Reader *self, SpJsonReader *json, int key)
{
  switch (key)
    {
    case KEY_VERSION:
      read_version (json);
      break;
    case KEY_NAME:
      self->name = sp_json_skip_null (json) ? NULL : g_strdup (sp_json_read_string (json));
      break;
    case KEY_TARGET:
      read_target (self, json);
      break;
    case KEY_ASSUMPTIONS:
      read_assumptions (self, json);
      break;
    case KEY_REMARKS:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_ARRAY, document_keys))
        sp_remarks_read_json (self->remarks, json, self->notices);
      break;
    case KEY_MEASURED:
      read_measured (self, json);
      break;
    case KEY_TRAFFIC_UNKNOWN:
      self->items.draft->traffic_unknown = sp_json_read_boolean (json);
      break;
    case KEY_LOWER_BOUND:
      self->items.draft->is_lower_bound = sp_json_read_boolean (json);
      break;
    case KEY_SCHEDULE:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_STRING, document_keys))
        self->items.draft->schedule = sp_json_read_choice (json, sp_schedule_names, 2);
      break;
    case KEY_ITERATIONS:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_NUMBER, document_keys))
        self->items.draft->iterations = (guint64) sp_json_read_int (json, 1, G_MAXINT64);
      break;
    case KEY_DECODE:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_OBJECT, document_keys))
        sp_workload_read_decode (&self->items);
      break;
    case KEY_PHASES:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_ARRAY, document_keys))
        sp_workload_read_phases (&self->items);
      break;
    case KEY_TASKS:
      sp_json_begin_array (json);
      while (sp_json_next_within (json, self->sites->len, SP_MAX_TASKS))
        read_task (self, json);
      break;
    case KEY_FLOWS:
      sp_workload_read_flows (&self->items);
      break;
    case KEY_COLLECTIVES:
      sp_workload_read_collectives (&self->items);
      break;
    case KEY_CONSTRAINTS:
      if (!sp_extras_keep_unless (self->extras, json, SP_JSON_ARRAY, document_keys))
        sp_rules_read_json (&self->items, self->extras, self->notices);
      break;
    default:
      sp_workload_read_matmuls (&self->items);
    }
}

static void
visit_member (Reader *self, SpJsonReader *json, int key)
{
  guint needed = (key > KEY_VERSION ? BIT (KEY_VERSION) : 0) | (key > KEY_TASKS ? BIT (KEY_TASKS) : 0);

  if (key == SP_JSON_UNKNOWN_KEY)
    {
      sp_extras_keep (self->n_passes == 0 ? self->extras : NULL, json, "", document_keys);
      return;
    }

  if ((self->done & BIT (key)) == 0 && (self->done & needed) == needed)
    {
      read_member (self, json, key);
      self->done |= BIT (key);
    }
  else
    sp_json_skip (json);

  self->waiting = (self->waiting | BIT (key)) & ~self->done;
}

static gboolean
make_pass (Reader *self, SpInput *input, GError **error)
{
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);

  if (json == NULL)
    return FALSE;

  self->items.json = json;
  self->waiting = 0;
  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, document_keys, &key);)
    visit_member (self, json, key);

  self->n_passes++;
  sp_json_require (json, KEY_VERSION);
  sp_json_require (json, KEY_TASKS);
  if (self->target == NULL)
    sp_json_require (json, KEY_TARGET);

  return sp_json_reader_finish (json, error);
}

static void
keep_digest (Reader *self, const char *key, const char *digest)
{
  g_autoptr (SpJsonWriter) quoted = sp_json_writer_new (NULL, NULL);

  sp_json_write_string (quoted, NULL, digest);
  if (digest != NULL)
    sp_extras_add (self->extras, "measured", key, sp_json_writer_get_text (quoted));
}

/* A measurement of other sites or other traffic is kept as unknown keys are, and counts again if they are put
 * back. */
static guint64
settle_measurement (Reader *self, const SpPlacement *placement)
{
  if (self->measured_cycles == 0)
    return 0;

  /* Version 1 kept any text there. */
  if (self->measured_workload != NULL
      && !g_regex_match_simple ("^[0-9a-f]{16}$", self->measured_workload, 0, 0))
    {
      keep_digest (self, "workload", self->measured_workload);
      g_clear_pointer (&self->measured_workload, g_free);
    }

  /* A time that a person wrote in is of the target that the file names. */
  if (self->measured_digest == NULL && self->replaces_target)
    self->measured_digest = g_strdup ("another target");

  g_autofree char *sites = self->measured_digest != NULL ? sp_placement_compute_digest (placement) : NULL;
  g_autofree char *workload
      = self->measured_workload != NULL ? sp_workload_compute_digest (placement->workload) : NULL;
  g_autoptr (GString) cycles = g_string_new (NULL);

  if (sites != NULL && workload == NULL)
    sp_extras_add (self->extras, SP_SCOPE_OLD_MEASUREMENT, "", "null");

  if (g_strcmp0 (workload, self->measured_workload) != 0)
    g_ptr_array_add (self->notices, g_strdup (_ ("The tasks or their traffic have changed since the time in "
                                                 "“measured” was taken, so it is not shown.")));
  else if (g_strcmp0 (sites, self->measured_digest) == 0)
    return self->measured_cycles;

  sp_number_append_uint (cycles, self->measured_cycles);
  sp_extras_add (self->extras, "measured", "cycles", cycles->str);
  keep_digest (self, "digest", self->measured_digest);
  keep_digest (self, "workload", self->measured_workload);
  return 0;
}

static void
note_shared_reads (Reader *self, const SpWorkload *workload)
{
  for (guint i = 0; i < workload->n_stated_flows; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);

      if (flow->is_read && flow->from.kind == SP_ENDPOINT_TASK && flow->n_destinations > 1)
        {
          g_ptr_array_add (
              self->notices,
              g_strdup_printf (_ ("flows[%u] is a read with several destinations, so it is costed as one "
                                  "multicast. If each reads for itself, write a flow for each."),
                               i));
          return;
        }
    }
}

static SpDocument *
build_document (Reader *self, GError **error)
{
  g_autoptr (SpPlacement) placement
      = sp_placement_new_for_draft (self->target, self->items.draft, (const SpSite *) self->sites->data,
                                    (const guint8 *) self->is_stated->data, error);
  SpDocument *document;
  SpDocumentInfo *info;

  if (placement == NULL)
    return NULL;

  for (guint i = 0; i < placement->n_tasks; i++)
    placement->pinned[i] = g_array_index (self->pinned, guint8, i);

  document = sp_document_new_for_placement (placement, NULL);
  info = sp_document_get_info (document);
  info->kind = SP_SOURCE_DOCUMENT;
  info->name = g_steal_pointer (&self->name);
  sp_document_set_measured_cycles (document, settle_measurement (self, placement));
  sp_document_set_filed_remarks (document, self->remarks);
  note_shared_reads (self, placement->workload);
  info->extra = sp_extras_take (self->extras);
  g_ptr_array_extend_and_steal (info->notices, g_steal_pointer (&self->notices));
  g_ptr_array_extend_and_steal (info->assumptions, g_steal_pointer (&self->assumptions));
  return document;
}

/* If @is_old, as version 1 did. */
static SpDocument *
read_document (SpInput *input, SpTarget *target, gboolean is_old, GError **error)
{
  g_auto (Reader) self = { 0 };

  reader_init (&self, target, is_old);
  do
    if (!make_pass (&self, input, error))
      return NULL;
  while (self.waiting != 0);

  return build_document (&self, error);
}

static gboolean
starts_as_version_1 (SpInput *input)
{
  static const char start[] = "{\n  \"siteplan\": 1,";
  g_autoptr (GBytes) expected = g_bytes_new_static (start, strlen (start));
  g_autoptr (GBytes) head = sp_input_read_head (input, strlen (start), NULL);

  return head != NULL && g_bytes_equal (head, expected);
}

static gboolean
is_same_but_for_prefixes (GBytes *file, const char *saved)
{
  gsize length;
  const char *text = g_bytes_get_data (file, &length);
  gsize prefix = strlen (SP_OLD_KEY_PREFIX);

  for (gsize i = 0; i < length; i++)
    {
      if (strncmp (saved, SP_OLD_KEY_PREFIX, prefix) == 0
          && strncmp (saved, text + i, MIN (prefix, length - i)) != 0)
        saved += prefix;
      if (*saved == '\0' || *saved++ != text[i])
        return FALSE;
    }

  return TRUE;
}

/* Version 1 saved any value under a key that it did not know, but a value that a person has mistyped must be
 * refused. Only the first kind of file is, byte for byte, what version 1 would write. */
static gboolean
was_saved_by_version_1 (SpInput *input)
{
  g_autoptr (SpDocument) document
      = starts_as_version_1 (input) ? read_document (input, NULL, TRUE, NULL) : NULL;
  g_autoptr (GBytes) file = document != NULL ? sp_input_read_all (input, SP_MAX_LOADED_BYTES, NULL) : NULL;
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  if (file == NULL)
    return FALSE;

  sp_document_write_json (document, json, NULL);
  return sp_json_writer_finish (json, NULL)
         && is_same_but_for_prefixes (file, sp_json_writer_get_text (json));
}

SpDocument *
sp_document_read_json (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  SpDocument *document = read_document (input, target, FALSE, &refusal);

  if (g_error_matches (refusal, SP_ERROR, SP_ERROR_INVALID) && was_saved_by_version_1 (input))
    return read_document (input, target, TRUE, error);

  if (refusal != NULL)
    g_propagate_error (error, g_steal_pointer (&refusal));
  return document;
}
