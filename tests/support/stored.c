#include "support/stored.h"

#include "base/text.h"
#include "results/store.h"
#include "support/cli.h"
#include "support/scripted.h"
#include "support/suite.h"

void move_to_machine(const char *folder, const char *id)
{
    g_autoptr(GPtrArray) files = store_list((const char *const[]){folder, NULL}, NULL);
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(Run) run = run_read(files->pdata[i], NULL);
        text_take(&run->host.id, g_strdup(id));
        ck_assert(store_save(folder, run, NULL));
    }
}

void store_an_application(void)
{
    set_scene("device name=Fast\ndevice name=Slow\n"
              "cost kernel=often launch=100000\ncost kernel=often device=Slow launch=200000\n"
              "cost kernel=rarely launch=10000000\ncrash at=launch kernel=rarely device=Slow\n");
#define REST "global: 64\narg: out float[64] output\n!*/\n"
    write_file("app/often.cl",
               "/*!\nlaunches: 100\nshare: 75\n" REST "kernel void often(global float *out) {}\n");
    write_file("app/long.cl",
               "/*!\nlaunches: 2\nshare: 25\n" REST "kernel void rarely(global float *out) {}\n");
    expect(1, "crashed", "--all-platforms", "--results=results", "app");
}

void store_a_whole_and_a_partial_run(void)
{
    set_scene("device name=A\ncost kernel=plain source='#define FN sin' trip=1000\n");
    expect(0, "", "--probe=licm/float");
    script_driver("acme", "device name=B\n");
    expect(0, "", "--probe=licm/float/cos", "--shape=single");
}
