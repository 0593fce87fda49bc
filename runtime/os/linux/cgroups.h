/* The part of linux.c that is tested on files of its own. */
#ifndef GP_OS_LINUX_CGROUPS_H
#define GP_OS_LINUX_CGROUPS_H

/* In cores, or infinite. The first path lists the process's groups, which lie below the second. */
double gp_cgroup_quota(const char *memberships, const char *mount);

#endif
