/* The built-in examples. Their files are in data/examples, whose meson.build has the resources. */
#pragma once

#include <glib/gi18n.h>

#define SP_EXAMPLES_URI "resource:///org/siteplan/Siteplan/examples/"

/* Translate the title and the description with _(). */
typedef struct
{
  const char *file; /* follows SP_EXAMPLES_URI */
  const char *title;
  const char *description;
} SpExample;

/* The first is what the editor opens when it is given no file. */
static const SpExample sp_examples[] = {
  { "transformer.siteplan.json", N_("Transformer on Two Chips"),
                                     N_("Two tasks are on the wrong chip. Drag one onto the other.") },
  };
