#include "input/obstacle.h"

static const char *kind_name(const Container *container)
{
    if (container->kind == CONTAINER_FILE)
        return "a class file";
    return container->kind == CONTAINER_JMOD ? "a jmod" : "a JDK image";
}

char *obstacle_reason(Obstacle obstacle)
{
    const char *const source = obstacle.culprit->source;
    switch (obstacle.kind) {
    case OBSTACLE_MANIFEST:
        return g_strdup_printf("a JVM loads no package from %s, as it cannot read the manifest: %s",
                               source, obstacle.detail);
    case OBSTACLE_DIRECTORY:
        return g_strdup_printf("a JVM refuses all of %s: %s", source, obstacle.detail);
    case OBSTACLE_SPOILED:
        return g_strdup_printf("a JVM refuses all of %s, as it cannot read the manifest: %s",
                               source, obstacle.detail);
    case OBSTACLE_URL:
        return g_strdup_printf("a JVM refuses all of %s: its Class-Path has %s, which is no URL",
                               source, obstacle.detail);
    case OBSTACLE_UNENDED:
        return g_strdup_printf(
            "a JVM ignores the Class-Path of %s, as the manifest's last line has no end", source);
    case OBSTACLE_NO_JAR:
        return g_strdup_printf("%s is %s, and a class path takes only jars and folders", source,
                               kind_name(obstacle.culprit));
    case OBSTACLE_NESTED:
        return g_strdup_printf("%s lies inside another jar, where a JVM does not look", source);
    default:
        return g_strdup_printf("%s keeps it under %s, where only its own launcher or server looks",
                               source, obstacle.detail);
    }
}

char *obstacle_advice(Obstacle obstacle)
{
    const char *const source = obstacle.culprit->source;
    switch (obstacle.kind) {
    case OBSTACLE_MANIFEST:
    case OBSTACLE_SPOILED:
        return g_strdup("mend META-INF/MANIFEST.MF, or have the jar tool write it");
    case OBSTACLE_DIRECTORY:
        return g_strdup("unpack it, and pack it again with the jar tool");
    case OBSTACLE_URL:
        return g_strdup("write a relative path, or a URL that starts with file:");
    case OBSTACLE_UNENDED:
        return g_strdup("end the manifest with a newline");
    case OBSTACLE_NO_JAR:
        if (obstacle.culprit->kind == CONTAINER_FILE)
            return g_strdup("name the folder in which its package starts");
        return g_strdup_printf("to use its classes all the same, write --class-path '%s!/'",
                               source);
    case OBSTACLE_NESTED:
        return g_strdup_printf(
            "ship it beside that jar; if a loader of your own reads it, name it as '%s'", source);
    default:
        return g_strdup_printf("depend on the plain jar; to look there on purpose, write "
                               "--class-path '%s!/'",
                               source);
    }
}
