#include "model/generators/sp-generator.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"

const SpGenerator *const sp_generators[] = {
  &sp_generator_matmul,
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

SpDocument *
sp_generate (const char *name, JsonObject *options, SpTarget *target, GError **error)
{
  const char *names[G_N_ELEMENTS (sp_generators)] = { NULL };
  guint index;

  for (guint i = 0; sp_generators[i] != NULL; i++)
    names[i] = sp_generators[i]->name;

  if (!sp_spelling_choose ("new", name, names, &index, error)
      || !check_options (sp_generators[index], options, error))
    return NULL;

  return sp_generators[index]->generate (options, target, error);
}

gboolean
sp_generator_option_get_sizes (const SpGeneratorOption *self,
                               JsonObject *options,
                               guint64 max,
                               guint64 *sizes,
                               GError **error)
{
  const char *text = json_object_get_string_member_with_default (options, self->name, NULL);
  g_auto (GStrv) names = g_strsplit (self->value_name, "x", -1);
  g_auto (GStrv) parts = NULL;
  g_autofree char *quoted = NULL;
  gboolean valid;

  if (text == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("--%s %s is missing"), self->name,
                   self->value_name);
      return FALSE;
    }

  parts = g_regex_split_simple ("[xX]|×", text, G_REGEX_RAW, 0);
  valid = g_strv_length (parts) == g_strv_length (names);
  for (guint i = 0; valid && parts[i] != NULL; i++)
    valid = g_ascii_string_to_unsigned (g_strstrip (parts[i]), 10, 1, max, &sizes[i], NULL);

  if (!valid)
    {
      quoted = sp_spelling_quote (text);
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("--%s: expected %s, in whole numbers from 1 to %llu, found %s"), self->name,
                   self->value_name, (unsigned long long) max, quoted);
    }
  return valid;
}
