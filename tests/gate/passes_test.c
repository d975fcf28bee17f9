/* A stored run's passes show a kernel's cost, whatever disturbs some of its launches. */
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

/* The first two buffers lie badly, and the driver gives a freed place out again. */
START_TEST(an_unlucky_place_in_memory_is_no_regression)
{
    set_scene("device\n");
    expect(0, "yes", "--results=old", "--shape=single", "a.cl");
    script_driver("acme", "device\ncost factor=1.2 buffers_below=3\n");
    expect(0, "yes", "--results=new", "--shape=single", "a.cl");
    expect(0, "1 unchanged", "diff", "old", "new");
}
END_TEST

START_TEST(one_disturbed_launch_spoils_no_pass)
{
    set_scene("device\ncost kernel=plain stutter=1.5\n");
    expect(0, "", "--results=results", "--shape=single", "a.cl");
    assert_shell(
        "grep -rhoE '\"passes\":\\[[0-9,]+' results | head -n 1 | cut -d, -f2- | tr , '\\n' "
        "| uniq -c | awk '{ print $1 }'",
        "3");
}
END_TEST

/* A pass of such a kernel is one launch, from which alone no clock looks fine enough. */
START_TEST(a_long_single_kernel_gets_all_its_passes)
{
    set_scene("device type=cpu\ncost launch=10000001 noise=0.01\n");
    write_file("one.cl", "/*!\nglobal: 1\narg: out float[1] output\n!*/\n"
                         "kernel void one(global float *out) { *out = 1; }\n");
    expect(0, "one", "one.cl", "--results=results");
    assert_shell("grep -rhoE '\"passes\":\\[[0-9,]+' results | tr , '\\n' | wc -l", "8");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_unlucky_place_in_memory_is_no_regression);
    tcase_add_test(tests, one_disturbed_launch_spoils_no_pass);
    tcase_add_test(tests, a_long_single_kernel_gets_all_its_passes);
}
