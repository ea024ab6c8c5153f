#include "model/base/sp-typed-numbers.h"
#include "model/workload/sp-property.h"
#include "model/workload/sp-workload-edit.h"

#define ONE(index) ((SpParts){ &(guint32){ index }, 1 })

static void
test_sizes (void)
{
  static const struct
  {
    const char *text;
    guint64 bytes;
    const char *shown;
  } good[] = {
    { "4096", 4096, "4 KiB" },
    { " 2 MiB ", 2097152, "2 MiB" },
    { "1.5 kB", 1500, "1500 B" },
    { "1.1kB", 1100, "1100 B" },
    { "0.5 kib", 512, "512 B" },
    { "3 MB", 3000000, "3 MB" },
    { "1e3 bytes", 1000, "1 kB" },
    { "1.5\u00a0GiB", 1610612736, "1536 MiB" },
    { "0", 0, "0 B" },
    { "18446744073709551615", G_MAXUINT64, "18446744073709551615 B" },
  };
  static const char *const bad[][2] = {
    { "64K", "ambiguous" },  { "64 KB", "ambiguous" },
    { "8 Mb", "ambiguous" }, { "1.5", "whole" },
    { "0.3 KiB", "whole" },  { "1,024", "expected" },
    { "4.000", "expected" }, { "-1", "expected" },
    { "", "expected" },      { "16777216 TiB", "too large" },
    { "4 096", "expected" }, { "2 MB/s", "expected" },
  };
  guint64 bytes;

  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_autofree char *shown = sp_format_size_exactly (good[i].bytes);

      g_assert_true (sp_parse_size (good[i].text, &bytes, NULL));
      g_assert_cmpuint (bytes, ==, good[i].bytes);
      g_assert_cmpstr (shown, ==, good[i].shown);
    }

  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (sp_parse_size (bad[i][0], &bytes, &error));
      g_assert_nonnull (strstr (error->message, bad[i][1]));
    }
}

/* "a" sends two flows to "mm 0,1"; all four tasks share a collective. */
static SpWorkload *
new_workload (void)
{
  static const char *const names[] = { "a", "mm 0,1", "mm \"2\"", "z" };
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    sp_workload_draft_add_task (draft, names[i], NULL);
  sp_workload_draft_add_flow (draft, 0, &(SpTaskId){ 1 }, 1, 100);
  sp_workload_draft_add_flow (draft, 0, &(SpTaskId){ 1 }, 1, 200);
  sp_workload_draft_add_collective (draft, NULL, (SpTaskId[]){ 0, 1, 2, 3 }, 4, 64);
  return sp_workload_seal (draft, NULL);
}

static const SpProperty *
find (SpPartKind part, const char *label)
{
  for (guint i = 0; i < sp_n_properties; i++)
    if (sp_properties[i].part == part && g_str_equal (sp_properties[i].label, label))
      return &sp_properties[i];

  g_assert_not_reached ();
}

static void
set (SpWorkload **workload,
     SpPartKind part,
     const char *label,
     SpParts parts,
     const char *text,
     const char *shown)
{
  g_autoptr (SpWorkload) old = *workload;
  g_autoptr (GError) error = NULL;
  g_autofree char *value = NULL;

  *workload = sp_property_set (find (part, label), old, parts, text, &error);
  g_assert_no_error (error);
  value = sp_property_get (find (part, label), *workload, parts);
  g_assert_cmpstr (value, ==, shown != NULL ? shown : text);
}

static void
assert_refused (const SpWorkload *workload,
                SpPartKind part,
                const char *label,
                const char *text,
                const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (sp_property_set (find (part, label), workload, ONE (0), text, &error));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_plain_values (void)
{
  g_autoptr (SpWorkload) workload = new_workload ();

  set (&workload, SP_PART_FLOW, "Label", ONE (0), "weights", NULL);
  set (&workload, SP_PART_FLOW, "Cables", ONE (0), "65535", NULL);
  set (&workload, SP_PART_FLOW, "Feeds the next iteration", ONE (0), "1", NULL);
  set (&workload, SP_PART_FLOW, "Phase", ONE (0), "7", NULL);
  set (&workload, SP_PART_PHASE, "Its repeats", ONE (1), "32", NULL);
  set (&workload, SP_PART_DOCUMENT, "Schedule", ONE (0), "1", NULL);
  set (&workload, SP_PART_COLLECTIVE, "Kind", ONE (0), "5", NULL);

  g_assert_cmpstr (sp_workload_detail (workload, sp_workload_flow (workload, 0))->label, ==, "weights");
  g_assert_null (sp_workload_detail (workload, sp_workload_flow (workload, 1))->label);
  g_assert_cmpuint (sp_workload_flow (workload, 0)->links, ==, 65535);
  g_assert_true (sp_workload_flow (workload, 0)->is_carried);
  g_assert_cmpuint (sp_workload_get_phase_note (workload, 1)->phase, ==, 7);
  g_assert_cmpuint (sp_workload_get_phase_note (workload, 1)->repeats, ==, 32);
  g_assert_cmpuint (sp_workload_get_schedule (workload), ==, SP_SCHEDULE_DATAFLOW);
  g_assert_cmpuint (sp_workload_collective (workload, 0)->kind, ==, SP_COLLECTIVE_BROADCAST);

  assert_refused (workload, SP_PART_FLOW, "Cables", "65536", "from 1 to 65535");
  assert_refused (workload, SP_PART_DOCUMENT, "Iterations", "0", "from 1 to");
  assert_refused (workload, SP_PART_FLOW, "Size", "18446744073709551615", "2^64");
}

static void
test_lists_of_tasks (void)
{
  g_autoptr (SpWorkload) workload = new_workload ();

  set (&workload, SP_PART_FLOW, "To", ONE (0), "z, *,", "z, \"mm 0,1\", \"mm \"\"2\"\"\"");
  set (&workload, SP_PART_COLLECTIVE, "Members", ONE (0), "\"mm \"\"2\"\"\", \"mm 0,1\", a", NULL);
  g_assert_cmpuint (sp_workload_flow (workload, 0)->n_destinations, ==, 3);
  g_assert_cmpuint (sp_workload_get_n_flows (workload), ==, 2);
  g_assert_cmpuint (sp_workload_get_n_collectives (workload), ==, 1);
  g_assert_cmpuint (sp_workload_members (workload, sp_workload_collective (workload, 0)->members)[0], ==, 2);

  assert_refused (workload, SP_PART_FLOW, "To", "z, y*", "“y*”");
  assert_refused (workload, SP_PART_COLLECTIVE, "Members", " , ", "at least one");
}

static void
test_ends_of_a_flow (void)
{
  static const char *const not_sources[]
      = { "memory 4294967295", "memory 1 port 256", "memory on chip 65535", "ethernet", "memory -1" };
  g_autoptr (SpWorkload) workload = new_workload ();
  SpEndpoint end;

  set (&workload, SP_PART_TASK, "Steps", ONE (0), "load: 1", NULL);
  set (&workload, SP_PART_FLOW, "From step", ONE (0), "load", NULL);
  set (&workload, SP_PART_FLOW, "From", ONE (0), "Memory 2  port 1 chip 3", "memory 2 port 1 on chip 3");
  end = sp_workload_flow (workload, 0)->from;
  g_assert_true (end.kind == SP_ENDPOINT_MEMORY && end.index == 2 && end.port == 1 && end.chip == 3);
  assert_refused (workload, SP_PART_FLOW, "To", "memory", "memory to memory");

  set (&workload, SP_PART_FLOW, "From", ONE (0), "mm 0,1", NULL);
  g_assert_cmpuint (sp_workload_flow (workload, 0)->from.index, ==, 1);
  set (&workload, SP_PART_FLOW, "Read by the destination", ONE (0), "1", NULL);
  set (&workload, SP_PART_FLOW, "To", ONE (0), "ethernet 8", NULL);
  set (&workload, SP_PART_FLOW, "To", ONE (0), "memory all", "memory");
  end = *sp_workload_destinations (workload, sp_workload_flow (workload, 0));
  g_assert_true (sp_endpoint_is_interleaved (end) && end.chip == SP_LOCAL_CHIP);
  g_assert_false (sp_workload_flow (workload, 0)->is_read);

  assert_refused (workload, SP_PART_FLOW, "To", "z, memory", "only destination");
  assert_refused (workload, SP_PART_FLOW, "From", "mm*", "one source");
  assert_refused (workload, SP_PART_FLOW, "From", "", "one source");
  for (guint i = 0; i < G_N_ELEMENTS (not_sources); i++)
    assert_refused (workload, SP_PART_FLOW, "From", not_sources[i], not_sources[i]);

  set (&workload, SP_PART_TASK, "Group", ONE (3), "memory", NULL);
  set (&workload, SP_PART_FLOW, "To", ONE (0), "memory", "z");
}

static void
test_steps (void)
{
  g_autoptr (SpWorkload) workload = new_workload ();

  set (&workload, SP_PART_TASK, "Steps", ONE (3), "5", NULL);
  set (&workload, SP_PART_TASK, "Steps", ONE (0), "load:100;\"a;b\": 2e3 @1; 7",
       "load: 100; \"a;b\": 2000 @1; 7");
  g_assert_cmpuint (sp_workload_get_step (workload, 0, 2).phase, ==, 1);

  set (&workload, SP_PART_FLOW, "From step", ONE (0), "load", NULL);
  set (&workload, SP_PART_TASK, "Steps", ONE (0), "fetch: 100; mm: 2000; 7", NULL);
  g_assert_cmpstr (sp_workload_detail (workload, sp_workload_flow (workload, 0))->steps.from.name, ==,
                   "fetch");

  assert_refused (workload, SP_PART_TASK, "Steps", "mm: 1", "no step “fetch”");
  assert_refused (workload, SP_PART_TASK, "Steps", "fetch: 1, mm: 2", "expected");
  assert_refused (workload, SP_PART_TASK, "Steps", "fetch: 1,000", "expected");
  assert_refused (workload, SP_PART_TASK, "Steps", "fetch: 1; fetch: 2", "Two steps");

  set (&workload, SP_PART_FLOW, "From step", ONE (0), "", NULL);
  set (&workload, SP_PART_TASK, "Steps", ONE (0), "", NULL);
  g_assert_cmpuint (sp_workload_task (workload, 0)->compute_cycles, ==, 2107);
  g_assert_cmpuint (sp_workload_sum_compute (workload, 3), ==, 5);
}

static void
test_renaming_a_group (void)
{
  g_autoptr (SpWorkload) plain = new_workload ();
  g_autoptr (SpWorkloadDraft) draft = NULL;
  g_autoptr (SpWorkload) workload = NULL;
  SpParts both = { (guint32[]){ 1, 2 }, 2 };

  set (&plain, SP_PART_TASK, "Group", both, "old", NULL);
  draft = sp_workload_edit (plain);
  sp_workload_draft_add_rule (draft, (SpRule){ .kind = SP_RULE_ONE_CHIP, .group = "old" }, NULL, 0);
  workload = sp_workload_seal (draft, NULL);

  set (&workload, SP_PART_TASK, "Group", both, "new", NULL);
  set (&workload, SP_PART_TASK, "Group", ONE (1), "apart", NULL);
  g_assert_cmpuint (sp_workload_get_n_rules (workload), ==, 1);
  g_assert_cmpstr (sp_workload_rule (workload, 0)->group, ==, "new");
  g_assert_null (sp_property_get (find (SP_PART_TASK, "Group"), workload, both));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/properties/sizes-are-exact-or-refused", test_sizes);
  g_test_add_func ("/properties/a-value-reaches-its-own-part-only", test_plain_values);
  g_test_add_func ("/properties/lists-of-tasks-take-patterns-and-odd-names", test_lists_of_tasks);
  g_test_add_func ("/properties/either-end-of-a-flow-may-be-a-memory", test_ends_of_a_flow);
  g_test_add_func ("/properties/steps-keep-their-traffic-and-their-time", test_steps);
  g_test_add_func ("/properties/a-renamed-group-keeps-its-constraints", test_renaming_a_group);
  return g_test_run ();
}
