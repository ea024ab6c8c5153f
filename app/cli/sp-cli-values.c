#include "sp-cli-values.h"

#include <stdio.h>

void
sp_cli_add_option (GVariantDict *options, const char *name, const char *text)
{
  if (text != NULL)
    g_variant_dict_insert_value (options, name, g_variant_new_bytestring (text));
}

GVariant *
sp_cli_get_element (GVariant *list, gsize index)
{
  GVariant *element;

  g_variant_get_child (list, index, "v", &element);
  return element;
}

char *
sp_cli_dup_string (const SpResult *result, const char *path)
{
  g_autoptr (GVariant) value = sp_result_get (result, path, NULL);

  return value != NULL ? g_variant_dup_string (value, NULL) : NULL;
}

SpFormat
sp_cli_get_save_format (SpDocument *document)
{
  g_autoptr (SpResult) source = sp_document_query (document, "source", NULL, NULL);
  g_autofree char *name = sp_cli_dup_string (source, "format");
  SpFormat format = SP_FORMAT_DOCUMENT;

  sp_format_parse (name, &format, NULL);
  return format;
}

void
sp_cli_print_terms (const GPtrArray *cells)
{
  glong width = 0;

  for (guint i = 0; i < cells->len; i += 2)
    width = MAX (width, g_utf8_strlen (cells->pdata[i], -1));

  for (guint i = 0; i < cells->len; i += 2)
    g_print ("  %s%*s  %s\n", (const char *) cells->pdata[i],
             (int) (width - g_utf8_strlen (cells->pdata[i], -1)), "", (const char *) cells->pdata[i + 1]);
}

void
sp_cli_print_bytes (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (size > 0)
    fwrite (data, 1, size, stdout);
}
