/* The tables that say where the compiler's JSON goes in an SpProgram. The schedule has a file of its own. */

#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-fields.h"

/* Tensors */

static const SpField elems_fields[] = {
  { SP_FIELD ("rows", COUNT, SpTensor, rows) },
  { SP_FIELD ("cols", COUNT, SpTensor, columns) },
  { NULL },
};

static const SpField tensor_fields[] = {
  { "id", SP_FIELD_OWN_ID },
  { SP_FIELD ("name", TEXT, SpTensor, name), SP_REQUIRED },
  { SP_FIELD ("role", VARIANT, SpTensor, role) },
  { SP_FIELD_NESTED ("elems", elems_fields) },
  { SP_FIELD ("dtype", VARIANT, SpTensor, dtype), SP_REQUIRED },
  { SP_FIELD ("space", VARIANT, SpTensor, space) },
  { SP_FIELD ("chip", COORDINATE, SpTensor, chip) },
  { NULL },
};

static const SpTensor blank_tensor = { .role = "", .space = "" };

/* Stages */

/* Finds the highest {"Operand": n} at any depth of an expression. */
static void
read_last_operand (SpFieldReader *reader, gpointer field)
{
  SpJsonReader *json = reader->json;
  guint32 *last = field;

  if (sp_json_peek (json) == SP_JSON_ARRAY)
    for (sp_json_begin_array (json); sp_json_next_element (json);)
      read_last_operand (reader, last);
  else if (sp_json_peek (json) != SP_JSON_OBJECT)
    sp_json_skip (json);
  else
    for (sp_json_begin_object (json); sp_json_next_key (json) != NULL;)
      if (g_str_equal (sp_json_get_key (json), "Operand"))
        {
          guint32 operand = (guint32) sp_json_read_uint (json, SP_NO_ID - 1);

          *last = *last == SP_NO_ID ? operand : MAX (*last, operand);
        }
      else
        read_last_operand (reader, last);
}

static const SpField pattern_fields[] = {
  { SP_FIELD ("block_h", COUNT, SpStage, block[0]), SP_REQUIRED },
  { SP_FIELD ("block_w", COUNT, SpStage, block[1]), SP_REQUIRED },
  { NULL },
};

static const SpField load_fields[] = {
  { SP_FIELD ("tensor", ID, SpStage, tensor), SP_REQUIRED },
  { SP_FIELD_NESTED ("pattern", pattern_fields), SP_REQUIRED },
  { SP_FIELD ("num_blocks", COUNT, SpStage, n_blocks[0]) },
  { SP_FIELD ("multicast", ID, SpStage, group) },
  { NULL },
};

static const SpField store_fields[] = {
  { SP_FIELD ("tensor", ID, SpStage, tensor), SP_REQUIRED },
  { SP_FIELD_NESTED ("pattern", pattern_fields), SP_REQUIRED },
  { SP_FIELD ("sub_blocks", PAIR, SpStage, n_blocks) },
  { NULL },
};

static const SpField recv_fields[] = {
  { SP_FIELD ("group", ID, SpStage, group), SP_REQUIRED },
  { NULL },
};

static const SpField all_reduce_fields[] = {
  { SP_FIELD ("tensor", ID, SpStage, tensor) },
  { SP_FIELD ("combine", CUSTOM, SpStage, last_operand), .read = read_last_operand },
  { NULL },
};

static const SpField stage_kinds[] = {
  { SP_FIELD_NESTED ("Load", load_fields) },
  { SP_FIELD_NESTED ("Store", store_fields) },
  { SP_FIELD_NESTED ("Recv", recv_fields) },
  { SP_FIELD_NESTED ("AllReduce", all_reduce_fields) },
  { SP_FIELD ("Compute", VARIANT, SpStage, operation) },
  { "Scalar" },
  { NULL },
};

static const SpField stage_fields[] = {
  { "id", SP_FIELD_OWN_ID },
  { SP_FIELD ("name", TEXT, SpStage, name) },
  { SP_FIELD ("kind", VARIANT, SpStage, kind), .fields = stage_kinds, SP_REQUIRED },
  { SP_FIELD ("role", VARIANT, SpStage, role) },
  { SP_FIELD ("ins", IDS, SpStage, ins) },
  { SP_FIELD ("outs", IDS, SpStage, outs) },
  { SP_FIELD ("site", SITE, SpStage, site) },
  { NULL },
};

static const SpStage blank_stage = {
  .name = "",
  .kind = "",
  .site = SP_NO_ID,
  .tensor = SP_NO_ID,
  .group = SP_NO_ID,
  .last_operand = SP_NO_ID,
  .n_blocks = { 1, 1 },
  .flow = SP_NO_ID,
};

/* Buffers, edges and semaphores */

static const SpField page_fields[] = {
  { SP_FIELD ("depth_pages", COUNT, SpBuffer, depth_pages), SP_REQUIRED },
  { SP_FIELD ("page_tiles", COUNT, SpBuffer, page_tiles), SP_REQUIRED },
  { NULL },
};

static const SpField accumulator_fields[] = {
  { SP_FIELD ("tiles", COUNT, SpBuffer, page_tiles), SP_REQUIRED },
  { NULL },
};

static const SpField buffer_kinds[] = {
  { SP_FIELD_NESTED ("Fifo", page_fields) },
  { SP_FIELD_NESTED ("Interm", page_fields) },
  { SP_FIELD_NESTED ("Accumulator", accumulator_fields) },
  { NULL },
};

static const SpField buffer_fields[] = {
  { "id", SP_FIELD_OWN_ID },
  { SP_FIELD ("name", TEXT, SpBuffer, name) },
  { SP_FIELD ("kind", VARIANT, SpBuffer, kind), .fields = buffer_kinds, SP_REQUIRED },
  { SP_FIELD ("dtype", VARIANT, SpBuffer, dtype), SP_REQUIRED },
  { SP_FIELD ("space", VARIANT, SpBuffer, at.space) },
  { SP_FIELD ("site", SITE, SpBuffer, at.site) },
  { SP_FIELD ("alias_of", ID, SpBuffer, alias_of) },
  { NULL },
};

static const SpBuffer blank_buffer
    = { .name = "", .depth_pages = 1, .page_tiles = 1, .alias_of = SP_NO_ID, .at = { SP_NO_ID, "" } };

static const SpField edge_fields[] = {
  { "id", SP_FIELD_OWN_ID },
  { SP_FIELD ("from", ID, SpEdge, from), SP_REQUIRED },
  { SP_FIELD ("buffer", ID, SpEdge, buffer), SP_REQUIRED },
  { SP_FIELD ("to", IDS, SpEdge, to), SP_REQUIRED },
  { SP_FIELD ("handshake", VARIANT, SpEdge, handshake), SP_REQUIRED },
  { NULL },
};

static const SpEdge blank_edge = { .flow = SP_NO_ID };

static const SpField semaphore_fields[] = {
  { "id", SP_FIELD_OWN_ID },
  { SP_FIELD ("init", COUNT, SpSemaphore, initial) },
  { SP_FIELD ("role", VARIANT, SpSemaphore, role) },
  { SP_FIELD ("operand", VARIANT, SpSemaphore, operand) },
  { SP_FIELD ("sites", SITES, SpSemaphore, sites) },
  { NULL },
};

static const SpSemaphore blank_semaphore = { .role = "" };

/* Sections and work */

static const SpField block_fields[] = {
  { SP_FIELD ("osh", COUNT, SpPlan, block[0]) },
  { SP_FIELD ("osw", COUNT, SpPlan, block[1]) },
  { SP_FIELD ("ibw", COUNT, SpPlan, block[2]) },
  { NULL },
};

static const SpField plan_fields[] = {
  { SP_FIELD ("per_site_m", COUNT, SpPlan, item_tiles[0]) },
  { SP_FIELD ("per_site_n", COUNT, SpPlan, item_tiles[1]) },
  { SP_FIELD ("grid", PAIR, SpPlan, grid) },
  { SP_FIELD_NESTED ("block", block_fields) },
  { NULL },
};

static const SpField barrier_fields[] = {
  { SP_FIELD ("gather", ID, SpSection, barrier), SP_REQUIRED },
  { NULL },
};

static const SpField section_fields[] = {
  { SP_FIELD ("name", TEXT, SpSection, name) },
  { SP_FIELD ("stages", PAIR, SpSection, stages), SP_REQUIRED },
  { SP_FIELD ("buffers", PAIR, SpSection, buffers) },
  { SP_FIELD ("items", PAIR, SpSection, items) },
  { SP_FIELD ("plan", OBJECT, SpSection, plan), .fields = plan_fields },
  { SP_FIELD ("k_tiles", COUNT, SpSection, k_tiles) },
  { SP_FIELD_NESTED ("barrier_after", barrier_fields) },
  { NULL },
};

static const SpSection blank_section = { .name = "", .barrier = SP_NO_ID };

static const SpField out_fields[] = {
  { SP_FIELD ("row0_t", COUNT, SpWorkItem, first_row) },
  { SP_FIELD ("col0_t", COUNT, SpWorkItem, first_column) },
  { SP_FIELD ("h_t", COUNT, SpWorkItem, n_rows) },
  { SP_FIELD ("w_t", COUNT, SpWorkItem, n_columns) },
  { NULL },
};

static const SpField item_fields[] = {
  { "id", SP_FIELD_OWN_ID },
  { SP_FIELD_NESTED ("out", out_fields) },
  { NULL },
};

static const SpWorkItem blank_item;

static const SpField work_fields[] = {
  { SP_FIELD ("items", RECORDS, SpProgram, items), .fields = item_fields, .blank = &blank_item },
  { SP_FIELD ("k_tiles", COUNT, SpProgram, k_tiles) },
  { SP_FIELD ("plan", OBJECT, SpProgram, plan), .fields = plan_fields },
  { NULL },
};

/* The placement */

static const SpField engine_kinds[] = {
  { SP_FIELD ("Movement", ID, SpEngineSlot, engine.index) },
  { "Compute" },
  { NULL },
};

/* The compiler writes a slot's site first, so this shows whether the small objects keep their order. */
static void
read_slot_site (SpFieldReader *reader, gpointer field)
{
  SpEngineSlot *slot = field;

  reader->program->has_reordered_keys = slot->engine.kind != NULL;
  slot->site = sp_fields_read_site (reader);
}

static const SpField slot_fields[] = {
  { SP_FIELD_READ_BY ("site", read_slot_site), SP_REQUIRED },
  { SP_FIELD ("engine", VARIANT, SpEngineSlot, engine.kind), .fields = engine_kinds, SP_REQUIRED },
  { SP_FIELD ("noc", ID, SpEngineSlot, noc) },
  { NULL },
};

static const SpEngineSlot blank_slot = { .engine.index = SP_NO_ID, .noc = SP_NO_ID };

static void
read_direction (SpFieldReader *reader, gpointer field)
{
  SpGroup *group = field;

  group->direction_text.start = (guint32) sp_json_get_start (reader->json);
  group->direction = sp_fields_read_text (reader);
  group->direction_text.end = (guint32) sp_json_get_end (reader->json);
}

static const SpField rect_fields[] = {
  { SP_FIELD ("x0", COORDINATE, SpGroup, x0), SP_REQUIRED },
  { SP_FIELD ("y0", COORDINATE, SpGroup, y0), SP_REQUIRED },
  { SP_FIELD ("x1", COORDINATE, SpGroup, x1), SP_REQUIRED },
  { SP_FIELD ("y1", COORDINATE, SpGroup, y1), SP_REQUIRED },
  { NULL },
};

static const SpField group_fields[] = {
  { "id", SP_FIELD_OWN_ID },
  { SP_FIELD_NESTED ("rect", rect_fields), SP_REQUIRED },
  { SP_FIELD ("sender", SITE, SpGroup, sender), SP_REQUIRED },
  { SP_FIELD_READ_BY ("direction", read_direction), SP_REQUIRED },
  { SP_FIELD ("operand", VARIANT, SpGroup, operand) },
  { SP_FIELD ("noc", ID, SpGroup, noc) },
  { NULL },
};

static const SpGroup blank_group = { .operand = "" };

static void
read_item_list (SpFieldReader *reader)
{
  SpItemList list = { 0 };
  guint n_parts = 0;

  for (sp_json_begin_array (reader->json); sp_json_next_element (reader->json); n_parts++)
    if (n_parts == 0)
      list.site = sp_fields_read_site (reader);
    else
      list.items = sp_fields_read_ids (reader);

  if (n_parts != 2)
    sp_json_fail (reader->json, SP_ERROR_INVALID, _ ("expected a site and its work items"));
  g_array_append_val (reader->program->item_lists, list);
}

static void
read_item_lists (SpFieldReader *reader, gpointer field)
{
  for (sp_json_begin_array (reader->json);
       sp_json_next_within (reader->json, reader->program->item_lists->len, SP_MAX_ARTIFACT_LIST);)
    read_item_list (reader);
}

static const SpField mesh_fields[] = {
  { SP_FIELD ("x", COUNT, SpProgram, mesh[0]), SP_REQUIRED },
  { SP_FIELD ("y", COUNT, SpProgram, mesh[1]), SP_REQUIRED },
  { NULL },
};

static const SpField placement_fields[] = {
  { SP_FIELD_NESTED ("mesh", mesh_fields), SP_REQUIRED },
  { SP_FIELD ("site_of", SITES, SpProgram, site_of), SP_REQUIRED },
  { SP_FIELD ("engine_of", RECORDS, SpProgram, engine_of), .fields = slot_fields, .blank = &blank_slot,
    SP_REQUIRED },
  { SP_FIELD ("groups", RECORDS, SpProgram, groups), .fields = group_fields, .blank = &blank_group },
  { SP_FIELD_READ_BY ("items_of_site", read_item_lists) },
  { NULL },
};

static void
read_placement (SpFieldReader *reader, gpointer field)
{
  SpProgram *program = field;

  program->placement_text.start = (guint32) sp_json_get_start (reader->json);
  sp_fields_read_object (reader, placement_fields, program);
  program->placement_text.end = (guint32) sp_json_get_end (reader->json);
}

/* The program and its envelope */

static const SpField buffer_at_fields[] = {
  { SP_FIELD ("site", SITE, SpBufferAt, site), SP_REQUIRED },
  { SP_FIELD ("space", VARIANT, SpBufferAt, space), SP_REQUIRED },
  { SP_FIELD ("offset_bytes", COUNT, SpBufferAt, offset), SP_REQUIRED },
  { SP_FIELD ("bytes", COUNT, SpBufferAt, bytes), SP_REQUIRED },
  { NULL },
};

static const SpBufferAt blank_buffer_at;

static const SpField memory_fields[] = {
  { SP_FIELD ("buffer_at", RECORDS, SpProgram, buffer_at), .fields = buffer_at_fields,
    .blank = &blank_buffer_at },
  { NULL },
};

static void
read_memory (SpFieldReader *reader, gpointer field)
{
  reader->program->has_memory_map = TRUE;
  sp_fields_read_object (reader, memory_fields, field);
}

static const SpField tile_fields[] = {
  { SP_FIELD ("rows", COUNT, SpProgram, tile[0]), SP_REQUIRED },
  { SP_FIELD ("cols", COUNT, SpProgram, tile[1]), SP_REQUIRED },
  { NULL },
};

static const SpField requires_fields[] = {
  { SP_FIELD ("handshakes", NAMES, SpProgram, handshakes) },
  { SP_FIELD ("interconnect", NAMES, SpProgram, interconnects) },
  { NULL },
};

static const SpField program_fields[] = {
  { SP_FIELD ("name", TEXT, SpProgram, name) },
  { SP_FIELD_NESTED ("tile", tile_fields), SP_REQUIRED },
  { SP_FIELD ("tensors", RECORDS, SpProgram, tensors), .fields = tensor_fields, .blank = &blank_tensor,
    SP_REQUIRED },
  { SP_FIELD ("stages", RECORDS, SpProgram, stages), .fields = stage_fields, .blank = &blank_stage,
    SP_REQUIRED },
  { SP_FIELD ("buffers", RECORDS, SpProgram, buffers), .fields = buffer_fields, .blank = &blank_buffer,
    SP_REQUIRED },
  { SP_FIELD ("edges", RECORDS, SpProgram, edges), .fields = edge_fields, .blank = &blank_edge, SP_REQUIRED },
  { SP_FIELD ("semaphores", RECORDS, SpProgram, semaphores), .fields = semaphore_fields,
    .blank = &blank_semaphore },
  { SP_FIELD ("sections", RECORDS, SpProgram, sections), .fields = section_fields, .blank = &blank_section },
  { SP_FIELD_NESTED ("work", work_fields) },
  { SP_FIELD_NESTED ("requires", requires_fields) },
  { SP_FIELD_READ_BY ("placement", read_placement) },
  { SP_FIELD_READ_BY ("memory", read_memory) },
  { SP_FIELD_READ_BY ("schedule", sp_fields_read_schedule) },
  { NULL },
};

static void
read_digest (SpFieldReader *reader, gpointer field)
{
  reader->program->has_certificate = TRUE;
  reader->program->digest = sp_json_read_uint (reader->json, G_MAXUINT64);
}

static const SpField certificate_fields[] = {
  { SP_FIELD_READ_BY ("schedule_digest", read_digest) },
  { NULL },
};

static const SpField target_fields[] = {
  { SP_FIELD ("name", TEXT, SpProgram, target_name) },
  { SP_FIELD ("chip", TEXT, SpProgram, target_chip) },
  { NULL },
};

/* The first version's target is not documented, so only an object is read. */
static void
read_target (SpFieldReader *reader, gpointer field)
{
  if (sp_json_peek (reader->json) == SP_JSON_OBJECT)
    sp_fields_read_object (reader, target_fields, field);
  else
    sp_json_skip (reader->json);
}

static const SpField envelope_fields[] = {
  { SP_FIELD_READ_BY ("target", read_target) },
  { SP_FIELD_NESTED ("program", program_fields), SP_REQUIRED },
  { SP_FIELD_NESTED ("certificate", certificate_fields) },
  { NULL },
};

SpProgram *
sp_program_read (GBytes *bytes, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpProgram) self = sp_program_new (bytes);
  g_autoptr (SpJsonReader) json = NULL;
  SpFieldReader reader = { .program = self };

  if (!sp_program_identify (self, cancellable, error))
    return NULL;

  reader.json = json = sp_json_reader_new_for_bytes (bytes, progress, cancellable);
  if (self->form == SP_FORM_PLACEMENT)
    read_placement (&reader, self);
  else
    sp_fields_read_object (&reader, self->form == SP_FORM_ENVELOPE ? envelope_fields : program_fields, self);
  if (!sp_json_reader_finish (json, error))
    return NULL;

  /* A bare placement knows its stages only by number. */
  while (self->form == SP_FORM_PLACEMENT && self->stages->len < self->site_of.count)
    g_array_append_val (self->stages, blank_stage);

  if (!sp_program_check_references (self, error) || !sp_program_link (self, error))
    return NULL;
  return g_steal_pointer (&self);
}
