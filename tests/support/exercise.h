/* What must hold for any bytes at all, for the property tests. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Opens the bytes as a class, checks that the leaves cover them, follows every link and formats
 * every node. Aborts on a broken promise; the sanitizers catch the rest. */
void exercise_class(const uint8_t *bytes, size_t size);
