/* Hundreds of random edits, undos, drags and target changes through the real window, on the example that the
 * argument numbers. Any warning ends the test, and the cost must equal a recount after every step. */
#include "app/parts/sp-examples.h"
#include "app/parts/sp-settings.h"
#include "tests/editor/sp-user.h"
#include "widgets/panels/optimize/sp-optimize-panel.h"
#include "widgets/panels/why/sp-why-panel.h"

#define STEPS_FOR_EACH_EXAMPLE 300
#define STEPS_FOR_EACH_FRAME 12
#define STEPS_FOR_EACH_SEARCH 100

G_STATIC_ASSERT (G_N_ELEMENTS (sp_examples) == SP_N_MONKEYS);

static guint example;
static GRand *dice;

#define PICK(array) (array)[g_rand_int_range (dice, 0, G_N_ELEMENTS (array))]

static SpSite
pick_site (SpWindow *window)
{
  const SpPlacement *placement = sp_document_get_placement (sp_user_document (window));
  guint n_indices = sp_target_n_site_indices (placement->target);

  if (placement->n_tasks > 0 && g_rand_boolean (dice))
    return placement->sites[g_rand_int_range (dice, 0, (int) placement->n_tasks)];
  return sp_target_site_at (placement->target, g_rand_int_range (dice, 0, (int) n_indices));
}

static gboolean
point_at_a_site (SpWindow *window)
{
  SpSite site = pick_site (window);
  double x = 0;
  double y = 0;

  if (!sp_target_has_site (sp_document_get_target (sp_user_document (window)), site)
      || !sp_canvas_locate_site (sp_user_canvas (window), site, &x, &y))
    return FALSE;

  sp_desktop_move_pointer (sp_user_get_desktop_window (GTK_WINDOW (window)), x, y);
  return TRUE;
}

static void
press_a_key (SpWindow *window)
{
  static const char *const keys[] = {
    "Left",
    "Right",
    "Up",
    "Down",
    "Shift_L+Right",
    "Page_Up",
    "Page_Down",
    "space",
    "space",
    "Control_L+space",
    "Escape",
    "b",
    "r",
    "c",
    "g",
    "a",
    "h",
    "v",
    "o",
    "t",
    "p",
    "u",
    "f",
    "l",
    "k",
    "Shift_L+r",
    "Delete",
    "Control_L+a",
    "Control_L+b",
    "Control_L+d",
    "Control_L+t",
    "Control_L+Shift_L+t",
    "Control_L+0",
    "Control_L+equal",
    "Control_L+minus",
    "Control_L+z",
    "Control_L+z",
    "Control_L+z",
    "Control_L+Shift_L+z",
    "Control_L+r",
    "Control_L+Shift_L+g",
    "Alt_L+1",
    "Alt_L+2",
    "Alt_L+3",
    "Alt_L+4",
    "Alt_L+5",
  };

  sp_desktop_press (PICK (keys));
}

static void
answer_a_prompt (SpWindow *window)
{
  static const char *const keys[] = { "Control_L+m", "Control_L+m", "Control_L+f", "n", "F2", "x" };
  g_autofree char *site = sp_site_to_string (pick_site (window));

  sp_desktop_press (PICK (keys));
  sp_desktop_type (g_rand_int_range (dice, 0, 4) > 0 ? site : "1");
  sp_desktop_press ("Return");
}

static void
drag (SpWindow *window)
{
  if (!point_at_a_site (window))
    return;

  sp_desktop_set_button (GDK_BUTTON_PRIMARY, TRUE);
  point_at_a_site (window);
  if (g_rand_int_range (dice, 0, 4) == 0)
    press_a_key (window);
  point_at_a_site (window);
  sp_desktop_set_button (GDK_BUTTON_PRIMARY, FALSE);
}

static void
use_a_menu (SpWindow *window)
{
  static const char *const targets[] = { "n300", "t3k", "gpu", "fabric", "sn50", "mesh:3x3:2", "mesh:12x12" };
  static const char *const actions[]
      = { "win.move-legally", "win.repin", "win.add-read", "win.change-nocs", "win.show-problems" };

  if (g_rand_boolean (dice))
    gtk_widget_activate_action (GTK_WIDGET (window), "win.set-target", "s", PICK (targets));
  else
    gtk_widget_activate_action (GTK_WIDGET (window), PICK (actions), NULL);
}

/* The search then goes on under the steps that follow. */
static void
start_the_placer (SpWindow *window)
{
  GtkWidget *panel = NULL;

  gtk_widget_activate_action (GTK_WIDGET (window), "win.optimize", NULL);
  panel = sp_user_find_widget (window, SP_TYPE_OPTIMIZE_PANEL);
  if (panel != NULL)
    gtk_widget_activate_action (panel, "optimize.start", NULL);
}

/* On a busy machine a schedule may be left to a worker. */
static const SpCost *
await_cost (SpWindow *window)
{
  SP_WAIT_UNTIL (!sp_document_get_cost (sp_user_document (window))->is_pending);
  return sp_document_get_cost (sp_user_document (window));
}

static void
ask_why (SpWindow *window)
{
  GtkWidget *panel = sp_user_find_widget (window, SP_TYPE_WHY_PANEL);

  if (panel != NULL)
    gtk_widget_activate_action (panel, "why.apply", "u", 0);
  else
    sp_view_state_present (sp_window_get_view_state (window), SP_PANE_WHY);
}

static void
take_a_step (SpWindow *window)
{
  static void (*const moves[]) (SpWindow *) = {
    press_a_key, press_a_key, press_a_key,     press_a_key, drag,
    drag,        drag,        answer_a_prompt, use_a_menu,  ask_why,
  };
  SpCost recount;

  gtk_widget_grab_focus (GTK_WIDGET (sp_user_canvas (window)));
  if (g_rand_int_range (dice, 0, STEPS_FOR_EACH_SEARCH) == 0)
    start_the_placer (window);
  else
    PICK (moves) (window);
  sp_user_handle_events ();

  /* A refusal, such as of a target that lacks a memory bank. */
  while (sp_user_top_window () != GTK_WINDOW (window))
    gtk_window_close (sp_user_top_window ());
  sp_user_focus_top_window ();

  await_cost (window);
  recount = sp_evaluator_recount (sp_document_get_evaluator (sp_user_document (window)));
  g_assert_true (sp_cost_equal (sp_document_get_cost (sp_user_document (window)), &recount));
}

static SpDocument *watched_document;

static void
fool_around (SpWindow *window)
{
  SpCost opened = *sp_document_get_cost (sp_user_document (window));
  guint n_edits = 0;

  g_set_weak_pointer (&watched_document, sp_user_document (window));
  for (guint step = 0; step < STEPS_FOR_EACH_EXAMPLE; step++)
    {
      guint64 revision = sp_document_get_revision (sp_user_document (window));

      take_a_step (window);
      n_edits += sp_document_get_revision (sp_user_document (window)) != revision;
      if (step % STEPS_FOR_EACH_FRAME == 0)
        sp_user_settle ();
    }

  g_test_message ("%u of %u steps changed the document", n_edits, STEPS_FOR_EACH_EXAMPLE);
  g_assert_cmpuint (n_edits, >, STEPS_FOR_EACH_EXAMPLE / 10);

  sp_document_go_to_step (sp_user_document (window), 0);
  g_assert_true (sp_cost_equal (await_cost (window), &opened));
}

static void
test_monkey (void)
{
  const char *seed = g_getenv ("SITEPLAN_MONKEY_SEED");
  g_autofree char *uri = g_strconcat (SP_EXAMPLES_URI, sp_examples[example].file, NULL);
  g_autoptr (GSettings) settings = sp_settings_new (NULL);

  /* Painting takes most of the time. */
  g_settings_set (settings, "window-size", "(ii)", 1024, 640);
  dice = g_rand_new_with_seed ((seed != NULL ? g_str_hash (seed) : 1) + example);
  sp_user_run (fool_around, uri, NULL);

  /* LeakSanitizer would miss a document that GTK can still reach. */
  SP_WAIT_UNTIL (watched_document == NULL);
  g_rand_free (dice);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  example = (guint) g_ascii_strtoull (argv[1], NULL, 10);
  g_assert_cmpuint (example, <, G_N_ELEMENTS (sp_examples));
  sp_user_add_test ("/monkey/random-use-gives-no-warning-no-leak-and-the-recounted-cost", test_monkey);
  return sp_user_run_tests ();
}
