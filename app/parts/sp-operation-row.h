/* An operation in a list, whose times arrive later.
 *
 * Properties, all text to show: "id", "name", "measured", "estimated", and "failure", which is NULL unless
 * the operation could not be read. */
#pragma once

#include "model/formats/tenstorrent/sp-operations.h"

typedef enum
{
  SP_OPERATION_ID,
  SP_OPERATION_NAME,
  SP_OPERATION_MEASURED,
  SP_OPERATION_ESTIMATED,
  SP_OPERATION_FAILURE,
  SP_N_OPERATION_FIELDS,
} SpOperationField;

#define SP_TYPE_OPERATION_ROW (sp_operation_row_get_type ())

G_DECLARE_FINAL_TYPE (SpOperationRow, sp_operation_row, SP, OPERATION_ROW, GObject)

/* For the one at @index of @operations, which it keeps. */
SpOperationRow *sp_operation_row_new (GPtrArray *operations, guint index);

GFile *sp_operation_row_get_file (SpOperationRow *self);

/* Reads and costs the operation on another thread, and fills the times in. @target may be NULL. Unless it is
 * cancelled, the row then notifies "estimated". */
void sp_operation_row_estimate (SpOperationRow *self, SpTarget *target, GCancellable *cancellable);

/* Ids compare in the order that the operations ran. */
int sp_operation_row_compare (SpOperationRow *a, SpOperationRow *b, SpOperationField field);

const char *sp_operation_field_get_property (SpOperationField field);
