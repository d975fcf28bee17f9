#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "support/suite.h"

#include <net/if.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* Only a backstop against a hang: no test depends on how fast the machine is. */
enum { TEST_LIMIT_SECONDS = 1200 };

/* A device's lock reaches as far as the network does. With a network of its own, this suite does
 * not queue behind the others; without the right to make one, it merely takes longer. */
static void isolate_device_locks(void)
{
    if (unshare(CLONE_NEWNET) != 0)
        return;
    const int fd = socket(AF_INET, SOCK_DGRAM, 0);
    ioctl(fd, SIOCSIFFLAGS, &(struct ifreq){.ifr_name = "lo", .ifr_flags = IFF_UP});
    close(fd);
}

int main(int, char **argv)
{
    isolate_device_locks();
    Suite *suite = suite_create(argv[0]);
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TEST_LIMIT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
