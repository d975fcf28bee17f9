/* The HTML report in headless Chromium. */
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

#define PROBES "--probe=licm/guarded", "--probe=licm/address", "--probe=registers/live"

START_TEST(filters_and_details_work)
{
    if (!have_program("chromium"))
        return;
    set_scene("device name='<i>Card</i>' driver=1\n");
    expect(0, "yes", PROBES);
    script_driver("acme", "device name='<i>Card</i>' driver=2\ncost kernel=plain source=guarded.cl "
                          "shape=parallel trip=1000\n");
    expect(0, "no", PROBES);
    g_autofree char *page = shell(
        "$CLPROBE report --format html -o page.html && ! grep -E '(src|href)=|@import|url\\(' "
        "page.html &&\n"
        "(echo '<script>'; cat " SOURCE_DIR
        "/tests/report/visit.js; echo '</script>') >>page.html &&\n"
        "HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
        "--host-resolver-rules='MAP * ~NOTFOUND' --dump-dom \"file://$PWD/page.html\"");
    const char *seen = strstr(page, "<body>");
    assert_holds(seen, "answers: acme &lt;i&gt;Card&lt;/i&gt; 2\nrows: 6\nmarkup: 0\nfamily: 4\n");
    assert_holds(seen, "differ: licm/guarded\nchips: n✓ yes | n✗ no 10x\n");
    assert_holds(seen, "details: licm/guarded | ✗ no 10x | Advice: \nplotted: 3\nsource: 1\n");
    assert_holds(seen,
                 "curves: registers/live\nhistory: licm/guarded (parallel): ✓ yes → ✗ no 10x\n");
    assert_holds(seen, "columns: 2\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, filters_and_details_work);
}
