/* Makes a document from a few options. Each generator is one file, and one row in sp-generator.c. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/document/sp-document-private.h"

#define SP_MAX_OPTION_PARTS 4

/* Its value is whole numbers joined by x, or choices joined by commas, or else a file's path. Text is marked
 * with N_(). */
typedef struct
{
  const char *name;
  const char *value_name; /* "WxH" */
  const char *description;
  const char *labels[SP_MAX_OPTION_PARTS + 1]; /* in a form, one for each part of the value */
  const char *usual;                           /* what a form starts with, or NULL */
  guint64 max;                                 /* of each number, or 0 */
  const char *const *choices;                  /* ends with NULL; or NULL */
  const char *(*get_label) (guint choice);     /* or NULL, for its name */
  const char *heading;                         /* that starts a section of a form, or NULL */
  gboolean is_optional;                        /* left out, it has its usual value, if there is one */
  const char *to_sweep;                        /* values to try, if it has numbers that a sweep may vary */
} SpGeneratorOption;

typedef struct
{
  const char *name;
  const char *title;                /* of its form */
  const SpGeneratorOption *options; /* ends with a NULL name */

  /* @options has a string, as it was typed, for each that was given. The document remembers them, so a
   * generator puts what it needs of a file in place of the file's path. @target may be NULL. A bad option is
   * a G_OPTION_ERROR. */
  SpDocument *(*generate) (JsonObject *options, SpTarget *target, GError **error);
} SpGenerator;

extern const SpGenerator sp_generator_matmul;
extern const SpGenerator sp_generator_transformer;

/* Ends with NULL. */
extern const SpGenerator *const sp_generators[];

/* Runs the generator of that name. Fails if @options has one that it does not take. */
SpDocument *sp_generate (const char *name, JsonObject *options, SpTarget *target, GError **error);

/* Whether @document says what it was generated from. */
gboolean sp_document_is_generated (SpDocument *document);

/* The generator that it names, or NULL. */
const SpGenerator *sp_document_find_generator (SpDocument *document);

/* Whether its tasks and traffic are also as they were made. Moves and changes of the target are no matter. */
gboolean sp_document_is_as_generated (SpDocument *document);

/* A new document from the same options for @target, under the same schedule and iterations, and without any
 * other edit. Those in @changes, which may be NULL, replace its own. It only reads @document, and needs no
 * file. */
SpDocument *sp_generate_again (SpDocument *document, JsonObject *changes, SpTarget *target, GError **error);

/* Reads a number for each label. An optional one that has no value leaves @sizes alone. */
gboolean sp_generator_option_get_sizes (const SpGeneratorOption *self,
                                        JsonObject *options,
                                        guint64 *sizes,
                                        GError **error);

/* Reads the index of a choice for each label. */
gboolean sp_generator_option_get_choices (const SpGeneratorOption *self,
                                          JsonObject *options,
                                          guint *choices,
                                          GError **error);

guint sp_generator_option_count_parts (const SpGeneratorOption *self);
