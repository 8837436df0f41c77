/* The class that --demo opens, compiled from src/cli/Demo.java. */
#pragma once

#include <glib.h>

#define DEMO_SOURCE "Demo.class"

GBytes *demo_class(void);
