/* Values as JSON in which ' stands for ". */
#pragma once

#include <siteplan.h>

static inline GVariant *
sp_test_parse (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GError) error = NULL;
  GVariant *value = sp_value_from_json (json, &error);

  g_assert_no_error (error);
  return value;
}

static inline SpDocument *
sp_test_build (const char *text)
{
  g_autoptr (GVariant) value = sp_test_parse (text);
  g_autoptr (GError) error = NULL;
  SpDocument *document = sp_document_new_from_value (value, &error);

  g_assert_no_error (error);
  return document;
}

/* Takes @value. */
static inline void
sp_test_assert_value (GVariant *value, const char *text)
{
  g_autoptr (GVariant) expected = sp_test_parse (text);

  g_assert_nonnull (value);
  g_assert_cmpvariant (value, expected);
  g_variant_unref (value);
}
