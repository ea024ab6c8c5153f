#include "app/parts/sp-operation-row.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/formats/sp-files.h"

struct _SpOperationRow
{
  GObject parent_instance;

  GPtrArray *operations;
  guint index;
  char *texts[SP_N_OPERATION_FIELDS];
  double keys[SP_N_OPERATION_FIELDS]; /* to sort by, except for names */
};

G_DEFINE_FINAL_TYPE (SpOperationRow, sp_operation_row, G_TYPE_OBJECT)

static const char *const properties[SP_N_OPERATION_FIELDS]
    = { "id", "name", "measured", "estimated", "failure" };

typedef struct
{
  double measured; /* cycles, or 0 */
  double estimated;
  double clock_ghz;
  gboolean is_complete;
} Times;

static const SpOperation *
get_operation (SpOperationRow *self)
{
  return g_ptr_array_index (self->operations, self->index);
}

/* Takes @text. */
static void
set_field (SpOperationRow *self, SpOperationField field, char *text, double key)
{
  g_free (self->texts[field]);
  self->texts[field] = text;
  self->keys[field] = key;
  g_object_notify (G_OBJECT (self), properties[field]);
}

SpOperationRow *
sp_operation_row_new (GPtrArray *operations, guint index)
{
  SpOperationRow *self = g_object_new (SP_TYPE_OPERATION_ROW, NULL);

  self->operations = g_ptr_array_ref (operations);
  self->index = index;
  set_field (self, SP_OPERATION_ID, g_utf8_make_valid (get_operation (self)->id, -1), index);
  set_field (self, SP_OPERATION_NAME, g_utf8_make_valid (get_operation (self)->name, -1), 0);
  set_field (self, SP_OPERATION_MEASURED, g_strdup ("…"), 0);
  set_field (self, SP_OPERATION_ESTIMATED, g_strdup ("…"), 0);
  return self;
}

GFile *
sp_operation_row_get_file (SpOperationRow *self)
{
  return get_operation (self)->file;
}

static void
estimate_in_thread (GTask *task, gpointer row, gpointer target, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (SpDocument) document
      = sp_files_open_operation (get_operation (row), target, NULL, cancellable, &error);
  Times *times = NULL;

  if (document == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  times = g_new (Times, 1);
  *times = (Times){
    .measured = (double) sp_document_get_measured_cycles (document),
    .estimated = sp_document_get_cost (document)->cycles,
    .clock_ghz = sp_target_get_rates (sp_document_get_target (document))->clock_ghz,
    .is_complete = sp_cost_is_complete (sp_document_get_cost (document)),
  };
  g_task_return_pointer (task, times, g_free);
}

static void
show_times (SpOperationRow *self, const Times *times)
{
  g_autofree char *estimate = sp_format_time (times->estimated, times->clock_ghz);

  set_field (self, SP_OPERATION_MEASURED,
             times->measured > 0 ? sp_format_time (times->measured, times->clock_ghz) : g_strdup ("—"),
             times->measured / times->clock_ghz);
  set_field (self, SP_OPERATION_ESTIMATED, g_strconcat (times->is_complete ? "" : "≥ ", estimate, NULL),
             times->estimated / times->clock_ghz);
}

static void
estimated_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpOperationRow *self = SP_OPERATION_ROW (source);
  g_autoptr (GError) error = NULL;
  g_autofree Times *times = g_task_propagate_pointer (G_TASK (result), &error);

  if (times != NULL)
    {
      show_times (self, times);
    }
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      set_field (self, SP_OPERATION_FAILURE, g_utf8_make_valid (error->message, -1), 0);
      set_field (self, SP_OPERATION_MEASURED, g_strdup ("—"), 0);
      set_field (self, SP_OPERATION_ESTIMATED, g_strdup (_ ("unreadable")), 0);
    }
}

void
sp_operation_row_estimate (SpOperationRow *self, SpTarget *target, GCancellable *cancellable)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, estimated_cb, NULL);

  if (target != NULL)
    g_task_set_task_data (task, sp_target_ref (target), (GDestroyNotify) sp_target_unref);
  g_task_run_in_thread (task, estimate_in_thread);
}

int
sp_operation_row_compare (SpOperationRow *a, SpOperationRow *b, SpOperationField field)
{
  if (field == SP_OPERATION_NAME)
    return g_ascii_strcasecmp (a->texts[field], b->texts[field]);

  return (a->keys[field] > b->keys[field]) - (a->keys[field] < b->keys[field]);
}

const char *
sp_operation_field_get_property (SpOperationField field)
{
  return properties[field];
}

static void
sp_operation_row_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, SP_OPERATION_ROW (object)->texts[id - 1]);
}

static void
sp_operation_row_finalize (GObject *object)
{
  SpOperationRow *self = SP_OPERATION_ROW (object);

  g_ptr_array_unref (self->operations);
  for (SpOperationField field = 0; field < SP_N_OPERATION_FIELDS; field++)
    g_free (self->texts[field]);

  G_OBJECT_CLASS (sp_operation_row_parent_class)->finalize (object);
}

static void
sp_operation_row_class_init (SpOperationRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = sp_operation_row_get_property;
  object_class->finalize = sp_operation_row_finalize;

  for (SpOperationField field = 0; field < SP_N_OPERATION_FIELDS; field++)
    g_object_class_install_property (
        object_class, field + 1,
        g_param_spec_string (properties[field], NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void
sp_operation_row_init (SpOperationRow *self)
{
}
