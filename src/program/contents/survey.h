/* The steps that fill in an Archive. */
#pragma once

#include "program/contents/contents.h"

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
void large_method_clear(void *method);
