#pragma once

#include "model/generators/sp-generator.h"
#include "model/sweep/sp-sweep.h"

typedef struct
{
  char *name;
  GStrv values;
  guint n_values;
  GPtrArray *targets;              /* an SpTarget for each value if the key is "target", otherwise NULL */
  const SpGeneratorOption *option; /* if the key is one of the document's generator, otherwise NULL */
} SpSweepKey;

typedef struct
{
  GPtrArray *cells; /* char *: a name, its text, the next name and so on; or NULL */
  char *cost;       /* the JSON that they came from, or NULL */
  char *error;
  double seconds;
  GArray *moves; /* the placer's, or NULL */
} SpSweepRow;

struct _SpSweep
{
  GObject parent_instance;

  GArray *keys; /* SpSweepKey */
  guint n_rows;
  double place_seconds;

  SpDocument *document; /* the workers only read it */
  char *title;
  gboolean reads_file;
  GFile *placement;
  gboolean generates;
  gboolean has_own_sites; /* and not those that its generator gives */

  SpSweepRow *rows; /* NULL until it runs */
  int n_done;       /* atomic */
};

static inline const SpSweepKey *
sp_sweep_key (const SpSweep *self, guint key)
{
  return &g_array_index (self->keys, SpSweepKey, key);
}

/* sp-sweep-documents.c */
void sp_sweep_choose_source (SpSweep *self);
SpDocument *sp_sweep_open_unplaced (SpSweep *self, guint row, GCancellable *cancellable, GError **error);
gboolean sp_sweep_make_moves (SpDocument *document, const GArray *moves, GError **error);

/* sp-sweep-keys.c */
void sp_sweep_key_clear (SpSweepKey *key);
gboolean sp_sweep_check_keys (SpSweep *self, GError **error);
JsonObject *sp_sweep_make_options (SpSweep *self, guint row, GError **error);
SpTarget *sp_sweep_make_target (SpSweep *self, guint row, GError **error);

/* sp-sweep-table.c */
GPtrArray *sp_sweep_list_cells (SpDocument *document, char **json);
