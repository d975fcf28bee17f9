/* The page in headless Chromium. The scripts in visits/ use it, and say what they saw. */
#include <unistd.h>

#include "support/cli.h"
#include "support/scripted.h"
#include "support/stored.h"
#include "support/suite.h"

/* Opens page.html at `address`, and returns what the visit saw. */
static char *visit(const char *name, const char *address)
{
    g_autofree char *page = read_file("page.html");
    ck_assert(!g_regex_match_simple("<[a-z]+ [^>]*\\b(src|href)=|@import|url\\(", page, 0, 0));
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/tests/report/visits/%s.js", name);
    g_autofree char *reader = read_file(SOURCE_DIR "/tests/report/visits/reader.js"),
                    *steps = read_file(path);
    g_autofree char *whole = g_strconcat(page, "<script>", reader, steps, "</script>", NULL);
    write_file("page.html", whole);

    g_autofree char *folder = g_get_current_dir();
    g_autofree char *url = g_strconcat("file://", folder, "/page.html", address, NULL);
    g_setenv("HOME", folder, TRUE);
    /* Chromium has no sandbox for root. */
    const char *sandbox = geteuid() == 0 ? "--no-sandbox" : "--no-first-run";
    g_autoptr(Outcome) browser = run_program((const char *const[]){
        "chromium", "--headless", sandbox, "--disable-gpu", "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom", url, NULL});
    assert_holds(browser->out, "<body>");
    char *seen = g_strdup(strstr(browser->out, "<body>"));
    assert_lacks(seen, "error: ");
    return seen;
}

#define PROBES "--probe=licm/guarded", "--probe=licm/address", "--probe=registers/live"
#define AS_PAGE "--format=html", "--output=page.html"

START_TEST(every_view_has_an_address_and_back_works)
{
    if (!have_program("chromium"))
        return;
    set_scene("device name='<i>Card</i>' driver=1\n");
    expect(0, "yes", PROBES);
    script_driver("acme", "device name='<i>Card</i>' driver=2\ncost kernel=plain source=guarded.cl "
                          "shape=parallel trip=1000\n");
    expect(0, "no", PROBES);
    expect(0, "", "report", AS_PAGE);
    g_autofree char *seen = visit("addresses", "#show=family:registers");
    static const char *const expected[] = {
        "opened: family:registers, 4 rows, 2 drivers, 0 open\nmarkup: 0\n",
        "kinds: ✓ yes | ✓ yes | ✓ yes | ✗ no 10xone work-item: yes\n",
        "searched: , 1 rows, 2 drivers, 0 open\nclicked: , 1 rows, 1 drivers, 1 open\n",
        "evidence: No: the compiler does not hoist this, and by hand it is 10x as fast. | Advice: "
        "A",
        "loops: true,true\n",
        "back: , 1 rows, 1 drivers, 0 open\nback: , 1 rows, 2 drivers, 0 open\n"
        "back: , 6 rows, 2 drivers, 0 open\nback: family:registers, 4 rows, 2 drivers, 0 open\n",
        "sorted first: licm/guarded\ntab stops: 1\narrow: ✗ no 10xone: yes\n",
        "differ: licm/guarded\nhistory: licm/guarded✓ yes ✗ no 10x",
        "axes: nanoseconds a trip (log scale) by floats alive at once (log scale)\n",
        "curves of: acme &lt;i&gt;Card&lt;/i&gt; 1; How cost grows on acme &lt;i&gt;Card&lt;/i&gt; "
        "1\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_holds(seen, expected[i]);
}
END_TEST

/* The first table of the Markdown, without figures and signs, as summary.js notes the page's. */
static char *headline_of(const char *markdown)
{
    GString *text = g_string_new("headline: ");
    g_autoptr(GRegex) extras = g_regex_new("[*\\\\]| [0-9.]+x| \\(.*\\)", 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(strstr(markdown, "| --- |\n"), "\n", -1);
    for (char **line = lines + 1; **line == '|'; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "|", -1);
        for (char **field = fields + 1; field[1]; field++) {
            g_autofree char *word = g_regex_replace_literal(extras, *field, -1, 0, "", 0, NULL);
            g_string_append_printf(text, "%s%s", g_strstrip(word), field[2] ? ";" : "/");
        }
    }
    text->str[text->len - 1] = '\n';
    return g_string_free(text, FALSE);
}

START_TEST(the_summary_follows_every_filter_and_is_the_terminals)
{
    if (!have_program("chromium"))
        return;
    enter_sandbox();
#define STORED "--probe=licm", "--probe=dce", SOURCE_DIR "/results"
    expect(0, "", "report", AS_PAGE, STORED);
    g_autofree char *seen = visit("summary", "");
    assert_lacks(seen, "wrong ");
    assert_holds(seen, "blank columns: 0\n");
    assert_holds(seen, "hiding a driver adds rows: false\nchecked: true\n");
    g_autoptr(Outcome) markdown = CLPROBE("report", "--format=md", STORED);
    g_autofree char *headline = headline_of(markdown->out);
    assert_holds(seen, headline);
}
END_TEST

START_TEST(a_fleet_that_disagrees_is_marked)
{
    if (!have_program("chromium"))
        return;
    set_scene("device\ncost kernel=plain trip=1000\n");
    expect(0, "no", "--probe=licm/guarded", "--results=one");
    expect(0, "no", "--probe=licm/guarded", "--results=two");
    script_driver("acme", "device\n");
    expect(0, "yes", "--probe=licm/guarded", "--results=three");
    move_to_machine("one", "first");
    move_to_machine("two", "second");
    expect(0, "", "report", AS_PAGE, "one", "two", "three");
    g_autofree char *seen = visit("fleet", "");
    assert_holds(seen, "chip: ✓ yes (!)\nkind: ✓ yes (!)\n");
    assert_holds(seen, "no on 2 (first, second)");
}
END_TEST

START_TEST(a_diff_has_changed_results_first_and_then_slowdowns_by_size)
{
    if (!have_program("chromium"))
        return;
    set_scene("device\n");
    write_probe("z.cl");
    expect(0, "yes", "--results=old", "--shape=parallel", THREE_PROBES, "z.cl");
    script_driver("acme", "device driver=2\ncost kernel=plain source=bad.cl trip=300\n"
                          "cost kernel=plain source=c.cl trip=900\noutput source=z.cl value=2\n");
    expect(0, "no", "--results=new", "--shape=parallel", THREE_PROBES, "z.cl");
    expect(1, "", "diff", AS_PAGE, "old", "new");
    g_autofree char *seen = visit("changes", "");
    assert_holds(seen, "order: z (parallel) | c (parallel) | bad (parallel)\n"
                       "changes: changed result | regressed | regressed\n");
    assert_holds(
        seen,
        "100 ns -&gt; 900 ns (9.0x); yes -&gt; no | Before: ✓ yes | After: ✗ no 9.0x\nplots: 2\n");
    assert_holds(seen, "bad (parallel) | a (parallel)");
}
END_TEST

START_TEST(an_application_opens_with_its_time_by_kernel)
{
    if (!have_program("chromium"))
        return;
    store_an_application();
    expect(0, "", "report", AS_PAGE);
    g_autofree char *seen = visit("kernels", "");
    assert_holds(
        seen,
        "kernels: all kernels;;;30 ms;over 20 ms (1 not timed) | often;100;75.0%;10 ms;20 ms | "
        "long;2;25.0%;20 ms;crashed\nevidence: It takes 100 us a launch.");
}
END_TEST

START_TEST(a_finding_is_shown_with_its_patch)
{
    if (!have_program("chromium"))
        return;
    set_scene("device\n");
    write_file(
        "k.cl",
        "kernel void k(global float *out, float x, int n)\n{\n    for (int i = 0; i < n; i++)\n"
        "        out[i] = i * sin(x); // </script> \xE9\n}\n");
    g_autoptr(Outcome) outcome = CLPROBE("hoist", AS_PAGE, "k.cl");
    if (!have(outcome->status != 3, "libclang"))
        return;
    assert_status(outcome, 0);
    g_autofree char *seen = visit("findings", "#q=sin");
    assert_holds(seen, "places: k.cl:4, in k\n");
    assert_holds(seen, "removed: - out[i] = i * sin(x); // &lt;/script&gt;");
    assert_holds(seen, " = sin(x); | + out[i] = i * ");
    assert_holds(seen, "others: 0\n");
}
END_TEST

START_TEST(a_yes_on_less_evidence_says_so)
{
    if (!have_program("chromium"))
        return;
    store_a_whole_and_a_partial_run();
    expect(0, "", "report", AS_PAGE);
    g_autofree char *seen = visit("narrowed", "#show=kind:sin,+cos,+tan");
    assert_holds(seen, "kinds: ◐ in part 10xyes in 2 of 3 | ✓ yes?only one work-item was timed\n"
                       "notice: \nsearched: These answers count only the probes that pass");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_yes_on_less_evidence_says_so);
    tcase_add_test(tests, a_finding_is_shown_with_its_patch);
    tcase_add_test(tests, every_view_has_an_address_and_back_works);
    tcase_add_test(tests, the_summary_follows_every_filter_and_is_the_terminals);
    tcase_add_test(tests, a_fleet_that_disagrees_is_marked);
    tcase_add_test(tests, a_diff_has_changed_results_first_and_then_slowdowns_by_size);
    tcase_add_test(tests, an_application_opens_with_its_time_by_kernel);
}
