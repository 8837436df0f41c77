/* What keeps a JVM from a class that we can read. Such a class is still shown, and still found when
 * there is no other, so that a verdict can name the cause. */
#pragma once

#include "input/container.h"

typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_MANIFEST,  /* a JVM finds the class, fails on the manifest, and looks no further */
    OBSTACLE_DIRECTORY, /* this and the next two: it refuses the jar, and passes over it */
    OBSTACLE_SPOILED,   /* by its manifest */
    OBSTACLE_URL,       /* in its Class-Path */
    OBSTACLE_UNENDED,   /* only a Class-Path line with no end names the jar */
    OBSTACLE_NO_JAR,    /* a jmod, an image or a class file on the class path */
    OBSTACLE_NESTED,    /* a jar in a plain jar */
    OBSTACLE_PACKED,    /* under BOOT-INF or WEB-INF of a library */
} ObstacleKind;

typedef struct {
    ObstacleKind kind;
    Container *culprit; /* the archive to blame, which may only lead to the class's own */
    const char *detail; /* the flaw or the URL; lives as long as the inputs */
} Obstacle;

/* Whether a JVM goes on along the class path as if the class were not there. */
static inline bool obstacle_hides(Obstacle obstacle)
{
    return obstacle.kind > OBSTACLE_MANIFEST;
}

/* Whether the culprit is broken, as opposed to lying where a JVM does not look. */
static inline bool obstacle_is_damage(Obstacle obstacle)
{
    return obstacle.kind != OBSTACLE_NONE && obstacle.kind < OBSTACLE_UNENDED;
}

/* The cause and the usual fix, not escaped, for g_free. They name no class. */
char *obstacle_reason(Obstacle obstacle);
char *obstacle_advice(Obstacle obstacle);
