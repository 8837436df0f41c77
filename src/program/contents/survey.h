/* The steps that fill in an Archive. */
#pragma once

#include "program/contents/contents.h"

/* archive.c. It takes over `source`. */
Archive *archive_new(char *source, const Entry *entry);
void archive_free(void *data);

/* Declared sizes are only claims, and must not wrap around or turn negative. */
uint64_t size_sum(uint64_t a, uint64_t b);
void amount_add(Amount *sum, Amount more);

/* contents.c: whether it is a directory's jar, which is listed as if it were an input. */
bool entry_stands_alone(const Entry *entry);

/* identity.c: for an archive whose entries are sorted into kinds. */
void identity_read(Archive *archive);
void identity_clear(Identity *identity);

/* A copy that lasts as long as the identity; NULL for no text, or an empty one. */
const char *identity_keep(Identity *identity, const char *text);

/* The text of a small file, without a byte order mark; NULL if it is unreadable or too large. */
char *identity_read_text(const Entry *entry);

/* libraries.c: fills in `own` and `libraries`, once the main class is known. */
void libraries_read(Archive *archive);

/* census.c */
void large_method_clear(void *data);
