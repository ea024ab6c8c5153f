/* What a sweep varies, and the target and the options of each combination. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/formats/sp-target-load.h"
#include "model/sweep/sp-sweep-private.h"
#include "model/sweep/sp-target-change.h"

void
sp_sweep_key_clear (SpSweepKey *key)
{
  g_free (key->name);
  g_strfreev (key->values);
  g_clear_pointer (&key->targets, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpSweepKey, sp_sweep_key_clear)

/* "Chip_Links[0].failed" is "chip_links.0.failed". */
static char *
spell_key (const char *typed)
{
  g_autofree char *lower = g_ascii_strdown (typed, -1);
  GString *key = g_string_new (g_strstrip (lower));

  g_string_replace (key, "[", ".", 0);
  g_string_replace (key, "]", "", 0);
  return g_string_free (key, FALSE);
}

/* At the commas that are in no list or object. */
static GStrv
split_values (const char *text)
{
  GPtrArray *values = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  const char *start = text;
  int depth = 0;

  for (const char *c = text; *c != '\0'; c++)
    if (*c == '[' || *c == '{')
      depth++;
    else if (*c == ']' || *c == '}')
      depth--;
    else if (*c == ',' && depth <= 0)
      {
        g_ptr_array_add (values, g_strndup (start, c - start));
        start = c + 1;
      }

  g_ptr_array_add (values, g_strdup (start));
  for (guint i = 0; i < values->len; i++)
    g_strstrip (values->pdata[i]);
  return (GStrv) g_ptr_array_free (values, FALSE);
}

static gboolean
check_new_key (SpSweep *self, const SpSweepKey *key, GError **error)
{
  g_autofree char *quoted = sp_spelling_quote (key->name);

  if (*key->name == '\0')
    return sp_invalid (error, _ ("say which key to vary"));
  if (g_strv_contains ((const char *const *) key->values, ""))
    return sp_invalid (error, _ ("a value of %s is missing"), quoted);

  for (guint i = 0; i < self->keys->len; i++)
    if (g_str_equal (sp_sweep_key (self, i)->name, key->name))
      return sp_invalid (error, _ ("%s is varied twice; give all its values at once"), quoted);

  if ((guint64) self->n_rows * key->n_values > SP_SWEEP_MAX_ROWS)
    return sp_past_limit (error, _ ("with %s there are %llu combinations, and the most is %u"), quoted,
                          (unsigned long long) self->n_rows * key->n_values, SP_SWEEP_MAX_ROWS);

  if (!g_str_equal (key->name, SP_SWEEP_TARGET_KEY)
      && sp_spelling_find_nearest (key->name, (const char *[]){ SP_SWEEP_TARGET_KEY }, 1) != NULL)
    {
      g_autofree char *suggestion = sp_spelling_suggest (SP_SWEEP_TARGET_KEY);

      return sp_invalid (error, _ ("there is no key %s%s"), quoted, suggestion);
    }

  return TRUE;
}

static gboolean
load_targets (SpSweepKey *key, GPtrArray *notices, GError **error)
{
  key->targets = g_ptr_array_new_with_free_func ((GDestroyNotify) sp_target_unref);
  for (guint i = 0; i < key->n_values; i++)
    {
      SpTarget *target = sp_target_load_from (key->values[i], NULL, notices, error);

      if (target == NULL)
        return FALSE;
      g_ptr_array_add (key->targets, target);
    }

  return TRUE;
}

gboolean
sp_sweep_vary (SpSweep *self, const char *key, const char *values, GPtrArray *notices, GError **error)
{
  g_return_val_if_fail (self->rows == NULL, FALSE);

  g_auto (SpSweepKey) added = { spell_key (key), split_values (values) };

  if (!g_utf8_validate (key, -1, NULL) || !g_utf8_validate (values, -1, NULL))
    return sp_invalid (error, _ ("keys and values must be UTF-8"));

  added.n_values = g_strv_length (added.values);
  if (!check_new_key (self, &added, error)
      || (g_str_equal (added.name, SP_SWEEP_TARGET_KEY) && !load_targets (&added, notices, error)))
    return FALSE;

  self->n_rows *= added.n_values;
  g_array_append_val (self->keys, added);
  added = (SpSweepKey){ 0 };
  return TRUE;
}

double
sp_sweep_get_value_as_number (SpSweep *self, guint key, guint value)
{
  g_autoptr (JsonNode) node = sp_target_change_parse_value (sp_sweep_key (self, key)->values[value]);
  GType type = json_node_get_value_type (node);

  return type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double (node) : NAN;
}

/* Before any of its keys is changed. */
static SpTarget *
get_base (SpSweep *self, guint row)
{
  for (guint key = 0; key < self->keys->len; key++)
    if (sp_sweep_key (self, key)->targets != NULL)
      return sp_sweep_key (self, key)->targets->pdata[sp_sweep_get_choice (self, row, key)];

  return sp_document_get_target (self->document);
}

static SpTargetChange
get_change (SpSweep *self, guint row, guint key)
{
  return (SpTargetChange){ sp_sweep_key (self, key)->name, sp_sweep_get_value (self, row, key) };
}

JsonObject *
sp_sweep_make_options (SpSweep *self, guint row, GError **error)
{
  g_autoptr (JsonObject) options = json_object_new ();
  guint64 sizes[SP_MAX_OPTION_PARTS];

  for (guint key = 0; key < self->keys->len; key++)
    {
      const SpGeneratorOption *option = sp_sweep_key (self, key)->option;

      if (option == NULL)
        continue;

      json_object_set_string_member (options, option->name, sp_sweep_get_value (self, row, key));
      if (!sp_generator_option_get_sizes (option, options, sizes, error))
        return NULL;
    }

  return g_steal_pointer (&options);
}

/* A generator that is asked for more chips than the machine has gets a larger machine. */
static gboolean
changes_target (SpSweep *self, guint row, guint key)
{
  if (sp_sweep_key (self, key)->option == NULL)
    return sp_sweep_key (self, key)->targets == NULL;

  return g_str_equal (sp_sweep_get_key (self, key), "chips")
         && sp_sweep_get_value_as_number (self, key, sp_sweep_get_choice (self, row, key))
                > sp_target_get_n_chips (get_base (self, row));
}

SpTarget *
sp_sweep_make_target (SpSweep *self, guint row, GError **error)
{
  g_autofree SpTargetChange *changes = g_new (SpTargetChange, self->keys->len);
  guint n_changes = 0;

  for (guint key = 0; key < self->keys->len; key++)
    {
      g_autoptr (GError) fault = NULL;

      if (!changes_target (self, row, key))
        continue;

      /* The reader passes over some values, and the row would seem to have them. */
      changes[n_changes] = get_change (self, row, key);
      if (sp_target_change_check_effect (get_base (self, row), &changes[n_changes++], &fault)
          || g_error_matches (fault, SP_ERROR, SP_ERROR_UNSUPPORTED))
        continue;

      g_propagate_error (error, g_steal_pointer (&fault));
      return NULL;
    }

  return n_changes > 0 ? sp_target_change (get_base (self, row), changes, n_changes, error)
                       : sp_target_ref (get_base (self, row));
}

/* The option that a sweep may vary and that @name is, or is a misspelling of; or NULL. */
static const SpGeneratorOption *
find_option (const SpGenerator *generator, const char *name)
{
  SpSpelling spelling = { .word = name };
  const SpGeneratorOption *found = NULL;

  for (const SpGeneratorOption *option = generator->options; option->name != NULL; option++)
    {
      if (option->to_sweep != NULL)
        sp_spelling_consider (&spelling, option->name);
      if (spelling.nearest == option->name)
        found = option;
    }

  return found;
}

/* For a key that no target has. Fails if it was meant for a generator. */
static gboolean
check_for_option (SpSweep *self, const char *name, GError **error)
{
  g_autofree char *quoted = sp_spelling_quote (name);

  for (guint i = 0; sp_generators[i] != NULL; i++)
    {
      const SpGeneratorOption *option = find_option (sp_generators[i], name);
      gboolean is_own = sp_generators[i] == sp_document_find_generator (self->document);
      g_autofree char *suggestion = option != NULL ? sp_spelling_suggest (option->name) : NULL;

      if (option == NULL)
        continue;

      if (g_str_equal (option->name, name))
        return sp_invalid (error,
                           is_own
                               ? _ ("%s cannot be varied, as the document was edited after “new %s” made it")
                               : _ ("%s can be varied only in a document that “new %s” made"),
                           quoted, sp_generators[i]->name);
      if (is_own)
        return sp_invalid (error, _ ("there is no key %s%s"), quoted, suggestion);
    }

  return TRUE;
}

/* A key may suit only some of the targets. */
static gboolean
check_key (SpSweep *self, guint key, GError **error)
{
  g_autofree char *name = sp_spelling_shorten (sp_sweep_get_key (self, key));
  g_autofree char *value = sp_spelling_shorten (sp_sweep_get_value (self, 0, key));
  g_autoptr (GError) first = NULL;

  for (guint row = 0; row < self->n_rows; row++)
    {
      SpTargetChange change = get_change (self, row, key);

      if (sp_target_change_check_effect (get_base (self, row), &change, row == 0 ? &first : NULL))
        return TRUE;
    }

  if (check_for_option (self, sp_sweep_get_key (self, key), error))
    g_propagate_prefixed_error (error, g_steal_pointer (&first), "%s=%s: ", name, value);
  return FALSE;
}

static gboolean
check_some_row (SpSweep *self, GError **error)
{
  g_autofree char *values = sp_sweep_describe_row (self, 0);
  g_autoptr (GError) first = NULL;

  for (guint row = 0; row < self->n_rows; row++)
    {
      GError **fault = row == 0 ? &first : NULL;
      g_autoptr (JsonObject) options = sp_sweep_make_options (self, row, fault);
      g_autoptr (SpTarget) target = options != NULL ? sp_sweep_make_target (self, row, fault) : NULL;

      if (target != NULL)
        return TRUE;
    }

  g_propagate_prefixed_error (error, g_steal_pointer (&first), "%s: ", values);
  return FALSE;
}

gboolean
sp_sweep_check_keys (SpSweep *self, GError **error)
{
  const SpGenerator *generator = self->generates ? sp_document_find_generator (self->document) : NULL;

  for (guint i = 0; i < self->keys->len; i++)
    {
      SpSweepKey *key = &g_array_index (self->keys, SpSweepKey, i);
      const SpGeneratorOption *option = generator != NULL ? find_option (generator, key->name) : NULL;

      if (option != NULL && g_str_equal (option->name, key->name))
        key->option = option;
      else if (key->targets == NULL && !check_key (self, i, error))
        return FALSE;
    }

  return check_some_row (self, error);
}
