/* The folders of host/ include one another only in the order that the manual gives. */
#include "os/file.h"
#include "support/cli.h"
#include "support/manual.h"
#include "support/suite.h"

static guint place_of(GPtrArray *order, const char *folder)
{
    guint place = 0;
    ck_assert_msg(g_ptr_array_find_with_equal_func(order, folder, g_str_equal, &place),
                  "docs/architecture.md lacks the folder %s", folder);
    return place;
}

static const char *const suffixes[] = {".c", ".h"};

START_TEST(a_folder_includes_only_those_above_it)
{
    g_autofree char *page = read_file(SOURCE_DIR "/docs/architecture.md");
    g_autoptr(GPtrArray) order = captures("^\\| `(\\w+)` \\|", page);
    g_autoptr(GPtrArray) files = file_list(SOURCE_DIR "/host", suffixes[_i], NULL);
    ck_assert_uint_gt(files->len, 100);
    for (guint i = 0; i < files->len; i++) {
        const char *name = files->pdata[i];
        g_autofree char *folder = g_strndup(name, strcspn(name, "/"));
        g_autofree char *path = g_build_filename(SOURCE_DIR "/host", name, NULL);
        g_autofree char *text = read_file(path);
        g_autoptr(GPtrArray) used = captures("^#include \"(\\w+)/", text);
        for (guint u = 0; u < used->len; u++)
            ck_assert_msg(place_of(order, used->pdata[u]) <= place_of(order, folder),
                          "%s includes from %s", name, (const char *)used->pdata[u]);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_folder_includes_only_those_above_it, 0,
                        (int)G_N_ELEMENTS(suffixes));
}
