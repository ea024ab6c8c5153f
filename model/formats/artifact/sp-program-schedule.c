/* Reads the schedule as tallies. The ops themselves stay in the file, to be read again when they are shown.
 */

#include <glib/gi18n-lib.h>

#include "model/formats/artifact/sp-fields.h"

typedef struct
{
  guint32 stage;
  const char *name;
  guint32 subject; /* a tensor, a buffer or a mentioned site */
  guint64 size[2];
  const char *count_kind;
  guint64 count;     /* of a loop */
  guint64 most_runs; /* how often the innermost op of a loop's body runs in one turn */
} Op;

static void read_body (SpFieldReader *reader, gpointer field);

static const SpField tiles_fields[] = {
  { SP_FIELD ("tensor", ID, Op, subject), SP_REQUIRED },
  { SP_FIELD ("block_h", COUNT, Op, size[0]), SP_REQUIRED },
  { SP_FIELD ("block_w", COUNT, Op, size[1]), SP_REQUIRED },
  { NULL },
};

static const SpField push_fields[] = {
  { SP_FIELD ("buf", ID, Op, subject), SP_REQUIRED },
  { SP_FIELD ("pages", COUNT, Op, size[0]), SP_REQUIRED },
  { NULL },
};

static const SpField signal_fields[] = {
  { SP_FIELD ("at", SITE, Op, subject), SP_REQUIRED },
  { NULL },
};

/* A trip's count is known only at run time, so it counts at its most, as in the compiler. */
static const SpField trip_fields[] = {
  { SP_FIELD ("max", COUNT, Op, count), SP_REQUIRED },
  { NULL },
};

static const SpField count_kinds[] = {
  { SP_FIELD ("Const", COUNT, Op, count) },
  { SP_FIELD_NESTED ("Trip", trip_fields) },
  { NULL },
};

static const SpField loop_fields[] = {
  { SP_FIELD ("count", VARIANT, Op, count_kind), .fields = count_kinds, SP_REQUIRED },
  { SP_FIELD ("body", CUSTOM, Op, most_runs), .read = read_body, SP_REQUIRED },
  { NULL },
};

/* The first four are in the order of SpTallyKind. */
static const SpField op_kinds[] = {
  { SP_FIELD_NESTED ("ReadTiles", tiles_fields) },
  { SP_FIELD_NESTED ("WriteTiles", tiles_fields) },
  { SP_FIELD_NESTED ("Push", push_fields) },
  { SP_FIELD_NESTED ("SemInc", signal_fields) },
  { SP_FIELD_NESTED ("Loop", loop_fields) },
  { "Reserve" },
  { "Wait" },
  { "Pop" },
  { "ReadBarrier" },
  { "WriteBarrier" },
  { "AcquireAcc" },
  { "ReleaseAcc" },
  { "Compute" },
  { "PackAcc" },
  { "McastSend" },
  { "McastSetValid" },
  { "Flush" },
  { "SemSet" },
  { "SemWait" },
  { "Barrier" },
  { NULL },
};

static const SpField op_fields[] = {
  { SP_FIELD ("stage", ID, Op, stage), SP_REQUIRED },
  { SP_FIELD ("op", VARIANT, Op, name), .fields = op_kinds, SP_REQUIRED },
  { NULL },
};

static void
fail_overflow (SpFieldReader *reader)
{
  sp_json_fail (reader->json, SP_ERROR_LIMIT, _ ("the loop counts and sizes here come to 2^64 or more"));
}

static guint64
multiply (SpFieldReader *reader, guint64 a, guint64 b)
{
  guint64 product = 0;

  if (!g_uint64_checked_mul (&product, a, b))
    fail_overflow (reader);
  return product;
}

/* Returns how often its innermost op runs. A loop's count may come after its body, so the body's tallies are
 * multiplied afterwards. */
static guint64
read_op (SpFieldReader *reader)
{
  GArray *tallies = reader->program->tallies;
  guint first_tally = tallies->len;
  Op op = { .name = "", .size = { 1, 1 }, .count = 1, .most_runs = 1 };

  sp_fields_read_object (reader, op_fields, &op);

  for (guint i = first_tally; i < tallies->len; i++)
    g_array_index (tallies, SpTally, i).amount
        = multiply (reader, g_array_index (tallies, SpTally, i).amount, op.count);

  for (SpTallyKind kind = SP_TALLY_READ; kind <= SP_TALLY_SIGNAL; kind++)
    if (op.name == op_kinds[kind].key)
      {
        SpTally tally = { kind, op.stage, op.subject, multiply (reader, op.size[0], op.size[1]) };

        g_array_append_val (tallies, tally);
      }
  return multiply (reader, op.most_runs, op.count);
}

static void
read_body (SpFieldReader *reader, gpointer field)
{
  guint64 *most_runs = field;

  for (sp_json_begin_array (reader->json); sp_json_next_element (reader->json);)
    {
      guint64 runs = read_op (reader);

      *most_runs = MAX (*most_runs, runs);
    }
}

/* Signals to one site are alike, whichever mention names it. */
static guint64
get_subject_key (const SpProgram *program, const SpTally *tally)
{
  if (tally->kind != SP_TALLY_SIGNAL)
    return tally->subject;
  return sp_site_key (sp_mention_site (&g_array_index (program->mentions, SpMention, tally->subject)));
}

/* Ties between signals keep the file's order, which a move does not change. */
static int
compare_tallies (const SpTally *a, const SpTally *b)
{
  if (a->stage != b->stage)
    return a->stage < b->stage ? -1 : 1;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  return (a->subject > b->subject) - (a->subject < b->subject);
}

static gboolean
are_alike (const SpProgram *program, const SpTally *a, const SpTally *b)
{
  return a->stage == b->stage && a->kind == b->kind
         && get_subject_key (program, a) == get_subject_key (program, b);
}

static void
merge_tallies (SpFieldReader *reader, guint first)
{
  GArray *tallies = reader->program->tallies;
  SpTally *all = &g_array_index (tallies, SpTally, 0);
  guint last = first;

  qsort (all + first, tallies->len - first, sizeof (SpTally), (GCompareFunc) compare_tallies);
  for (guint i = first + 1; i < tallies->len; i++)
    if (!are_alike (reader->program, &all[last], &all[i]))
      all[++last] = all[i];
    else if (!g_uint64_checked_add (&all[last].amount, all[last].amount, all[i].amount))
      fail_overflow (reader);
  g_array_set_size (tallies, last + 1);
}

static void
read_ops (SpFieldReader *reader, gpointer field)
{
  SpEngineProgram *engine_program = field;
  GArray *tallies = reader->program->tallies;
  guint64 most_runs = 1;

  engine_program->first_tally = tallies->len;
  engine_program->ops.start = (guint32) sp_json_get_start (reader->json);
  read_body (reader, &most_runs);
  engine_program->ops.end = (guint32) sp_json_get_end (reader->json);

  if (!sp_json_failed (reader->json) && tallies->len > engine_program->first_tally)
    merge_tallies (reader, engine_program->first_tally);
  engine_program->n_tallies = tallies->len - engine_program->first_tally;
}

static const SpField engine_kinds[] = {
  { SP_FIELD ("Movement", ID, SpEngineProgram, engine.index) },
  { "Compute" },
  { NULL },
};

static const SpField engine_program_fields[] = {
  { SP_FIELD ("site", SITE, SpEngineProgram, site), SP_REQUIRED },
  { SP_FIELD ("engine", VARIANT, SpEngineProgram, engine.kind), .fields = engine_kinds, SP_REQUIRED },
  { SP_FIELD_READ_BY ("ops", read_ops), SP_REQUIRED },
  { NULL },
};

static const SpEngineProgram blank_engine_program = { .engine.index = SP_NO_ID };

static const SpField schedule_fields[] = {
  { SP_FIELD ("programs", RECORDS, SpProgram, engine_programs), .fields = engine_program_fields,
    .blank = &blank_engine_program, SP_REQUIRED },
  { NULL },
};

void
sp_fields_read_schedule (SpFieldReader *reader, gpointer program)
{
  reader->program->schedule_text.start = (guint32) sp_json_get_start (reader->json);
  sp_fields_read_object (reader, schedule_fields, program);
  reader->program->schedule_text.end = (guint32) sp_json_get_end (reader->json);
}
