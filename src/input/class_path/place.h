/* Puts one container on the class path, with those that it brings along, and notes what would keep
 * a JVM from each. */
#pragma once

#include "input/class_path/class_path.h"

/* How a container is reached. All zero is as `java -cp` does. */
typedef struct {
    Obstacle obstacle;  /* on the way to it */
    bool opens_classes; /* its classes count wherever its kind keeps them */
    bool opens_jars;    /* so do the jars that its launcher reads */
    uint32_t wildcard;
    const char *url_path; /* by which a Class-Path named it */
} Way;

/* Makes an input and the archives in it known as such. Call it for all before placing any. */
void class_place_know_input(ClassPathBuilder *builder, Container *container);

/* Lets a container that is open already stand for its file. */
void class_place_remember(ClassPathBuilder *builder, Container *container);

/* The container at a path, opened once; NULL after a warning. */
Container *class_place_open(ClassPathBuilder *builder, const char *path);

/* A container that is there already moves to the end if this is the first open way to it. */
void class_place(ClassPathBuilder *builder, Container *container, Way way);

void class_place_warn(ClassPathBuilder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);
