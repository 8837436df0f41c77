/* Names content with libmagic. The database is loaded by each call, never at start-up. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* "PNG image data, 16 x 16, ...", from the first bytes. Thread-safe; free with g_free. */
char *describe_bytes(const uint8_t *bytes, size_t size);

/* Why content that starts so cannot be opened, naming the likely cause. */
char *describe_refusal(const uint8_t *bytes, size_t size);
