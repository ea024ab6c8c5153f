#include "model/generators/sp-generator.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-extras.h"
#include "model/workload/sp-workload-edit.h"

/* It changes no cost, so it is kept among the keys that the reader passes over. */
#define RECIPE_KEY "generated"

const SpGenerator *const sp_generators[] = {
  &sp_generator_matmul,
  &sp_generator_transformer,
  NULL,
};

static gboolean
check_options (const SpGenerator *self, JsonObject *options, GError **error)
{
  g_autoptr (GList) given = json_object_get_members (options);

  for (const GList *name = given; name != NULL; name = name->next)
    {
      const SpGeneratorOption *option = self->options;

      while (option->name != NULL && !g_str_equal (option->name, name->data))
        option++;
      if (option->name == NULL)
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, _ ("%s takes no --%s"),
                       self->name, (const char *) name->data);
          return FALSE;
        }
    }

  return TRUE;
}

static void
remember (SpDocument *document, const SpGenerator *generator, JsonNode *options)
{
  SpDocumentInfo *info = sp_document_get_info (document);
  g_autofree char *digest = sp_workload_compute_digest (sp_document_get_workload (document));
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  g_autofree char *old = info->extra;

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "by", generator->name);
  sp_json_write_tree (json, "options", options);
  sp_json_write_string (json, "workload", digest);
  sp_json_close (json);
  info->extra = sp_extras_replace (old, RECIPE_KEY, sp_json_writer_get_text (json));
}

static void
copy_options (JsonObject *to, JsonObject *from)
{
  g_autoptr (GList) names = json_object_get_members (from);

  for (const GList *name = names; name != NULL; name = name->next)
    json_object_set_member (to, name->data, json_object_dup_member (from, name->data));
}

SpDocument *
sp_generate (const char *name, JsonObject *options, SpTarget *target, GError **error)
{
  const char *names[G_N_ELEMENTS (sp_generators)] = { NULL };
  g_autoptr (JsonNode) kept = json_node_new (JSON_NODE_OBJECT);
  SpDocument *document;
  guint index;

  for (guint i = 0; sp_generators[i] != NULL; i++)
    names[i] = sp_generators[i]->name;

  if (!sp_spelling_choose ("new", name, names, &index, error)
      || !check_options (sp_generators[index], options, error))
    return NULL;

  json_node_take_object (kept, json_object_new ());
  copy_options (json_node_get_object (kept), options);

  document = sp_generators[index]->generate (json_node_get_object (kept), target, error);
  if (document != NULL)
    remember (document, sp_generators[index], kept);
  return document;
}

/* Or NULL. */
static JsonNode *
recall (SpDocument *document)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (sp_document_get_info (document)->extra);
  const char *text = sp_extras_find (extras, "", RECIPE_KEY);
  g_autoptr (JsonNode) recipe = text != NULL ? sp_json_parse_tree (text) : NULL;
  JsonNode *options = sp_json_tree_get_member (recipe, "options");

  return sp_json_tree_get_string (sp_json_tree_get_member (recipe, "by")) != NULL && options != NULL
                 && JSON_NODE_HOLDS_OBJECT (options)
             ? g_steal_pointer (&recipe)
             : NULL;
}

gboolean
sp_document_is_generated (SpDocument *document)
{
  g_autoptr (JsonNode) recipe = recall (document);

  return recipe != NULL;
}

const SpGenerator *
sp_document_find_generator (SpDocument *document)
{
  g_autoptr (JsonNode) recipe = recall (document);
  const char *name = sp_json_tree_get_string (sp_json_tree_get_member (recipe, "by"));
  guint i = 0;

  while (sp_generators[i] != NULL && g_strcmp0 (sp_generators[i]->name, name) != 0)
    i++;

  return sp_generators[i];
}

gboolean
sp_document_is_as_generated (SpDocument *document)
{
  g_autoptr (JsonNode) recipe = recall (document);
  g_autoptr (SpWorkloadDraft) draft
      = recipe != NULL ? sp_workload_edit (sp_document_get_workload (document)) : NULL;

  if (recipe == NULL)
    return FALSE;

  /* Generating it again keeps these two. */
  draft->schedule = SP_SCHEDULE_CONCURRENT;
  draft->iterations = 1;

  g_autoptr (SpWorkload) workload = sp_workload_seal (draft, NULL);
  g_autofree char *digest = sp_workload_compute_digest (workload);

  return g_strcmp0 (digest, sp_json_tree_get_string (sp_json_tree_get_member (recipe, "workload"))) == 0;
}

/* A copy of @fresh that runs as @model does. */
static SpDocument *
run_like (SpDocument *fresh, const SpWorkload *model, GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (sp_document_get_workload (fresh));

  draft->schedule = model->stated.schedule;
  draft->iterations = model->stated.iterations;

  g_autoptr (SpPlacement) placement
      = sp_placement_with_draft (sp_document_get_placement (fresh), draft, error);

  if (placement == NULL)
    return NULL;

  SpDocument *copy = sp_document_new_for_placement (placement, NULL);
  SpDocumentInfo info = *sp_document_get_info (copy);

  *sp_document_get_info (copy) = *sp_document_get_info (fresh);
  *sp_document_get_info (fresh) = info;
  return copy;
}

SpDocument *
sp_generate_again (SpDocument *document, JsonObject *changes, SpTarget *target, GError **error)
{
  const SpWorkload *old = sp_document_get_workload (document);
  g_autoptr (JsonNode) recipe = recall (document);

  if (recipe == NULL)
    {
      sp_invalid (error, _ ("The document does not say what it was generated from"));
      return NULL;
    }

  JsonObject *options = json_node_get_object (sp_json_tree_get_member (recipe, "options"));

  if (changes != NULL)
    copy_options (options, changes);

  g_autoptr (SpDocument) fresh = sp_generate (
      sp_json_tree_get_string (sp_json_tree_get_member (recipe, "by")), options, target, error);

  return fresh == NULL || (old->stated.schedule == SP_SCHEDULE_CONCURRENT && old->stated.iterations == 1)
             ? g_steal_pointer (&fresh)
             : run_like (fresh, old, error);
}

guint
sp_generator_option_count_parts (const SpGeneratorOption *self)
{
  guint count = 0;

  while (self->labels[count] != NULL)
    count++;

  return count;
}

/* As it was given, or else the usual one if it may be left out; or NULL. */
static char *
dup_value (const SpGeneratorOption *self, JsonObject *options)
{
  JsonNode *node = json_object_get_member (options, self->name);

  if (node == NULL)
    return g_strdup (self->is_optional ? self->usual : NULL);

  /* A file that was edited by hand may have a number. */
  return sp_json_tree_get_string (node) != NULL ? g_strdup (json_node_get_string (node))
                                                : json_to_string (node, FALSE);
}

gboolean
sp_generator_option_get_sizes (const SpGeneratorOption *self,
                               JsonObject *options,
                               guint64 *sizes,
                               GError **error)
{
  g_autofree char *text = dup_value (self, options);
  g_auto (GStrv) parts = NULL;
  g_autofree char *quoted = NULL;
  gboolean valid;

  if (text == NULL)
    {
      if (!self->is_optional)
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("--%s %s is missing"), self->name,
                     self->value_name);
      return self->is_optional;
    }

  parts = g_regex_split_simple ("[xX]|×", text, G_REGEX_RAW, 0);
  valid = g_strv_length (parts) == sp_generator_option_count_parts (self);
  for (guint i = 0; valid && parts[i] != NULL; i++)
    valid = g_ascii_string_to_unsigned (g_strstrip (parts[i]), 10, 1, self->max, &sizes[i], NULL);

  if (!valid)
    {
      quoted = sp_spelling_quote (text);
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("--%s: expected %s, in whole numbers from 1 to %llu, found %s"), self->name,
                   self->value_name, (unsigned long long) self->max, quoted);
    }
  return valid;
}

gboolean
sp_generator_option_get_choices (const SpGeneratorOption *self,
                                 JsonObject *options,
                                 guint *choices,
                                 GError **error)
{
  g_autofree char *flag = g_strconcat ("--", self->name, NULL);
  g_autofree char *text = dup_value (self, options);
  guint n_parts = sp_generator_option_count_parts (self);

  if (text == NULL || n_parts == 1)
    return sp_spelling_choose (flag, text, self->choices, choices, error);

  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  g_autofree char *quoted = sp_spelling_quote (text);

  if (g_strv_length (parts) != n_parts)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s: expected %s, as in %s, found %s"),
                   flag, self->value_name, self->usual, quoted);
      return FALSE;
    }

  for (guint i = 0; i < n_parts; i++)
    if (!sp_spelling_choose (flag, g_strstrip (parts[i]), self->choices, &choices[i], error))
      return FALSE;

  return TRUE;
}
