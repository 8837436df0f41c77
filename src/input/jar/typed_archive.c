/* The ways in which people name an archive. */
#include "input/class_name.h"
#include "input/container.h"

#include <sys/stat.h>

bool container_is_typed(const Container *container, const char *typed)
{
    struct stat named;
    struct stat file;
    if (container->path && stat(typed, &named) == 0 && stat(container->path, &file) == 0 &&
        file.st_dev == named.st_dev && file.st_ino == named.st_ino)
        return true;
    return glob_matches(typed, slice_of(container->source)) ||
           glob_matches(typed, container_short_name(container));
}

/* What is left of "spark-sql_2.12-3.5.0.jar" must be the ending, or start a version. */
bool archive_name_is_artifact(const char *name, const char *typed)
{
    const size_t length = strlen(typed) - (g_str_has_suffix(typed, ".jar") ? strlen(".jar") : 0);
    if (length == 0 || strncmp(name, typed, length) != 0)
        return false;
    const char *const rest = name + length;
    if (*rest != '-' && *rest != '_')
        return !*rest || (*rest == '.' && !strchr(rest + 1, '.'));
    /* The "1.2" of "log4j-1.2-api-2.20.0.jar" is part of its name. */
    return g_ascii_isdigit(rest[1]) &&
           !g_regex_match_simple("-[a-z]+-[0-9]+\\.", rest, G_REGEX_RAW, 0);
}
