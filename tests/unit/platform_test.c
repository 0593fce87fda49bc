/* The quota of a control group, read from a tree of files like the kernel's. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>

#include "os/linux/cgroups.h"

#include <cmocka.h>

static void put(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void the_least_quota_on_the_way_to_the_root_counts(void **state)
{
    (void)state;
    mkdir("two", 0700);
    mkdir("two/lab", 0700);
    mkdir("two/lab/job", 0700);
    put("groups", "0::/lab/job\n");
    put("two/lab/job/cpu.max", "max 100000\n");
    assert_true(isinf(gp_cgroup_quota("groups", "two")));
    put("two/lab/cpu.max", "250000 100000\n");
    assert_true(gp_cgroup_quota("groups", "two") == 2.5);
    put("two/lab/job/cpu.max", "25000 50000\n");
    assert_true(gp_cgroup_quota("groups", "two") == 0.5);
    assert_true(isinf(gp_cgroup_quota("absent", "two")));
}

/* A container sees its own group at the root, whatever name the list gives it. */
static void version_1_is_read_too(void **state)
{
    (void)state;
    mkdir("one", 0700);
    mkdir("one/cpu,cpuacct", 0700);
    put("groups", "5:memory:/box\n4:cpu,cpuacct:/box\n0::/\n");
    put("one/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put("one/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    assert_true(isinf(gp_cgroup_quota("groups", "one")));
    put("one/cpu,cpuacct/cpu.cfs_quota_us", "300000\n");
    assert_true(gp_cgroup_quota("groups", "one") == 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_quota_on_the_way_to_the_root_counts),
        cmocka_unit_test(version_1_is_read_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
