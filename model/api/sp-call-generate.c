#include <glib/gi18n-lib.h>

#include "model/api/sp-call-options.h"
#include "model/api/sp-result-private.h"
#include "model/generators/sp-generator.h"
#include "model/include/sp-sources.h"

/**
 * sp_list_generators:
 *
 * Lists what sp_document_generate() can make.
 *
 * Returns: (transfer full): a list of generators, each with its `name` and its `options`: a `name`, the form
 * of its `value` and a `description`
 *
 * Since: 1.1
 */
SpResult *
sp_list_generators (void)
{
  SpResult *result = sp_result_new ();
  SpJsonWriter *json = result->json;

  sp_json_open_array (json, NULL, SP_JSON_LINES);
  for (const SpGenerator *const *generator = sp_generators; *generator != NULL; generator++)
    {
      sp_json_open_object (json, NULL, SP_JSON_LINES);
      sp_json_write_string (json, "name", (*generator)->name);
      sp_json_open_array (json, "options", SP_JSON_LINES);
      for (const SpGeneratorOption *option = (*generator)->options; option->name != NULL; option++)
        {
          sp_json_open_object (json, NULL, SP_JSON_COMPACT);
          sp_json_write_string (json, "name", option->name);
          sp_json_write_string (json, "value", option->value_name);
          sp_json_write_string (json, "description", _ (option->description));
          sp_json_close (json);
        }
      sp_json_close (json);
      sp_json_close (json);
    }
  sp_json_close (json);
  return result;
}

/**
 * sp_document_generate:
 * @generator: a name from sp_list_generators(), such as "matmul"
 * @options: (nullable): an `a{sv}` of the options of `siteplan-cli new`; a floating reference is taken
 * @target: (nullable): the machine, if the generator is not to choose one
 * @error: return location for an error
 *
 * Makes a document from a few options, as `siteplan-cli new` does.
 *
 * Returns: (transfer full): the document, or %NULL on error
 *
 * Since: 1.1
 */
SpDocument *
sp_document_generate (const char *generator, GVariant *options, SpTarget *target, GError **error)
{
  g_autoptr (GHashTable) texts = sp_call_options_read (options, NULL, error);
  g_autoptr (JsonObject) given = json_object_new ();

  if (texts == NULL)
    return NULL;

  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (texts), (GCompareFunc) strcmp);

  for (const GList *name = names; name != NULL; name = name->next)
    json_object_set_string_member (given, name->data, g_hash_table_lookup (texts, name->data));

  return sp_generate (generator, given, target, error);
}
