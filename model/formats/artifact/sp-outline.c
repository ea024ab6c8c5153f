#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/formats/artifact/sp-outline-private.h"

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SpOutline,
                               sp_outline,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static SpOutline *
new_row (SpOrigin *origin, SpPlacement *placement)
{
  SpOutline *self = g_object_new (SP_TYPE_OUTLINE, NULL);

  self->artifact = (SpArtifact *) sp_origin_ref (origin);
  self->program = self->artifact->program;
  self->placement = sp_placement_ref (placement);
  return self;
}

static GType
get_item_type (GListModel *model)
{
  return SP_TYPE_OUTLINE;
}

static guint
get_n_items (GListModel *model)
{
  return SP_OUTLINE (model)->children->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  SpOutline *self = SP_OUTLINE (model);

  if (position >= self->children->len)
    return NULL;

  if (self->children->pdata[position] == NULL)
    {
      SpOutline *child = new_row (&self->artifact->parent, self->placement);

      child->subject = g_array_index (self->subjects, guint64, position);
      child->siblings = self->body != NULL ? json_node_ref (self->body) : NULL;
      self->describe_child (child);
      self->children->pdata[position] = child;
    }
  return g_object_ref (self->children->pdata[position]);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
free_child (SpOutline *child)
{
  g_clear_object (&child);
}

static void
sp_outline_finalize (GObject *object)
{
  SpOutline *self = SP_OUTLINE (object);

  sp_origin_unref (&self->artifact->parent);
  sp_placement_unref (self->placement);
  g_free (self->title);
  g_free (self->value);
  g_free (self->detail);
  g_ptr_array_unref (self->children);
  g_clear_pointer (&self->subjects, g_array_unref);
  g_clear_pointer (&self->body, json_node_unref);
  g_clear_pointer (&self->siblings, json_node_unref);

  G_OBJECT_CLASS (sp_outline_parent_class)->finalize (object);
}

static void
sp_outline_class_init (SpOutlineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_outline_finalize;
}

static void
sp_outline_init (SpOutline *self)
{
  self->flow = SP_NO_ID;
  self->children = g_ptr_array_new_with_free_func ((GDestroyNotify) free_child);
}

SpOutline *
sp_outline_new_root (SpDocument *document)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);

  return new_row (sp_document_get_origin (document), placement);
}

SpOutline *
sp_outline_add (SpOutline *parent, const char *title)
{
  SpOutline *child = new_row (&parent->artifact->parent, parent->placement);

  child->title = g_strdup (title);
  g_ptr_array_add (parent->children, child);
  return child;
}

void
sp_outline_add_subject (SpOutline *list, SpOutlineDescribe describe, guint64 subject)
{
  if (list->subjects == NULL)
    list->subjects = g_array_new (FALSE, FALSE, sizeof (guint64));
  list->describe_child = describe;
  g_array_append_val (list->subjects, subject);
  g_ptr_array_add (list->children, NULL);
}

void
sp_outline_finish_list (SpOutline *parent, SpOutline *list)
{
  if (list->children->len > 0)
    list->value = sp_format_count (list->children->len);
  else
    g_ptr_array_remove (parent->children, list);
}

void
sp_outline_add_detail (SpOutline *self, const char *format, ...)
{
  g_autofree char *earlier = self->detail;
  g_autofree char *part = NULL;
  va_list arguments;

  va_start (arguments, format);
  part = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  self->detail = earlier != NULL ? g_strconcat (earlier, " · ", part, NULL) : g_steal_pointer (&part);
}

char *
sp_outline_describe_task (const SpOutline *self, SpTaskId task)
{
  return task != SP_NO_TASK ? sp_site_describe (self->placement->sites[task]) : g_strdup (_ ("no site"));
}

const char *
sp_outline_get_title (SpOutline *self)
{
  return self->title != NULL ? self->title : "";
}

const char *
sp_outline_get_value (SpOutline *self)
{
  return self->value != NULL ? self->value : "";
}

const char *
sp_outline_get_detail (SpOutline *self)
{
  return self->detail != NULL ? self->detail : "";
}

gboolean
sp_outline_is_warning (SpOutline *self)
{
  return self->is_warning;
}

gboolean
sp_outline_starts_open (SpOutline *self)
{
  return self->starts_open;
}

GArray *
sp_outline_list_tasks (SpOutline *self)
{
  g_autofree guint8 *is_lit = g_new0 (guint8, self->placement->n_tasks);
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (guint32 id = 0; self->concerns != NULL && id < self->program->stages->len; id++)
    if (sp_program_stage (self->program, id)->task != SP_NO_TASK && self->concerns (self, id))
      is_lit[sp_program_stage (self->program, id)->task] = TRUE;
  for (guint i = 0; i < self->tasks.count; i++)
    is_lit[sp_program_ids (self->program, self->tasks)[i]] = TRUE;

  for (SpTaskId task = 0; task < self->placement->n_tasks; task++)
    if (is_lit[task])
      g_array_append_val (tasks, task);
  return tasks;
}

gboolean
sp_outline_find_flow (SpOutline *self, guint32 *flow)
{
  *flow = self->flow;
  return self->flow != SP_NO_ID;
}
