#include "model/target/sp-target-lists.h"

#include "model/io/sp-json-tree.h"

static const char *
get_key (const SpTargetDraft *self, const GArray *list)
{
  if (list == self->harvested)
    return "harvested";
  if (list == self->reserved)
    return "reserved";
  if (list == self->dispatch)
    return "dispatch";

  return list == self->chip_links ? "chip_links" : "stubs";
}

/* `extra` is the tree of sp-extras.c, in which an entry's scope is "LIST.INDEX". */
static void
renumber_scopes (SpTargetDraft *self, const GArray *list, const guint8 *goes)
{
  g_autoptr (JsonNode) tree = sp_json_parse_tree (self->extra);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  JsonObject *scopes = json_node_get_object (tree);

  for (guint i = 0, n_kept = 0; i < list->len; i++)
    {
      g_autofree char *old = g_strdup_printf ("%s.%u", get_key (self, list), i);
      g_autofree char *new
          = goes != NULL && !goes[i] ? g_strdup_printf ("%s.%u", get_key (self, list), n_kept++) : NULL;

      if (!json_object_has_member (scopes, old) || g_strcmp0 (old, new) == 0)
        continue;
      if (new != NULL)
        json_object_set_member (scopes, new, json_object_dup_member (scopes, old));
      json_object_remove_member (scopes, old);
    }

  sp_json_write_tree (json, NULL, tree);
  g_free (self->extra);
  self->extra = g_strdup (sp_json_writer_get_text (json));
}

void
sp_target_draft_remove (SpTargetDraft *self, GArray *list, const guint8 *goes)
{
  gsize size = g_array_get_element_size (list);
  guint n_kept = 0;

  if (self->extra != NULL && strstr (self->extra, get_key (self, list)) != NULL)
    renumber_scopes (self, list, goes);

  for (guint i = 0; goes != NULL && i < list->len; i++)
    if (!goes[i])
      memmove (list->data + size * n_kept++, list->data + size * i, size);
  g_array_set_size (list, n_kept);
}

void
sp_target_draft_forget_chips (SpTargetDraft *self)
{
  g_array_set_size (self->harvested, 0);
  g_array_set_size (self->reserved, 0);
  g_array_set_size (self->dispatch, 0);
  g_array_set_size (self->chip_links, 0);
  g_array_set_size (self->stubs, 0);
  g_array_set_size (self->chip_positions, 0);
}
