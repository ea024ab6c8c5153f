/* Makes a document from a few options. Each generator is one file, and one row in sp-generator.c. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/document/sp-document-private.h"

typedef struct
{
  const char *name;
  const char *value_name;  /* "WxH" */
  const char *description; /* marked with N_() */
} SpGeneratorOption;

typedef struct
{
  const char *name;
  const SpGeneratorOption *options; /* ends with a NULL name */

  /* @options has a string, as it was typed, for each that was given. @target may be NULL. A bad option is a
   * G_OPTION_ERROR. */
  SpDocument *(*generate) (JsonObject *options, SpTarget *target, GError **error);
} SpGenerator;

extern const SpGenerator sp_generator_matmul;

/* Ends with NULL. */
extern const SpGenerator *const sp_generators[];

/* Runs the generator of that name. Fails if @options has one that it does not take. */
SpDocument *sp_generate (const char *name, JsonObject *options, SpTarget *target, GError **error);

/* Reads as many numbers from 1 to @max, joined by x, as the option's value name has. */
gboolean sp_generator_option_get_sizes (const SpGeneratorOption *self,
                                        JsonObject *options,
                                        guint64 max,
                                        guint64 *sizes,
                                        GError **error);
