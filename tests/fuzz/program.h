/* The fuzzer's bytes as a program, beside the small JDK that tests/fuzz/run makes. */
#pragma once

#include "input/inputs.h"

/* NULL if they cannot be opened, or have too many entries: those can share one large run of bytes,
 * which is slow without being a fault. */
static inline Inputs *fuzz_open_program(const uint8_t *bytes, size_t size)
{
    enum { MOST_ENTRIES = 64 };
    g_autoptr(GBytes) input = g_bytes_new_static(bytes, size);
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){.class_path = "", .jdk = "small-jdk"});
    if (!inputs_add_bytes(inputs, "fuzz", input, NULL) ||
        inputs_get(inputs, 0)->container->count > MOST_ENTRIES)
        return NULL;
    return g_steal_pointer(&inputs);
}
