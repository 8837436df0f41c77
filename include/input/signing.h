/* What a JVM makes of a jar's signatures. The digests are tested; that the signer's key really
 * signed them is not. */
#pragma once

#include "input/container.h"

/* Read-only. */
typedef struct {
    char *flaw;          /* why no class of the jar loads; or NULL */
    GHashTable *signers; /* an entry's name -> a text that is equal for equal sets of signers */
} Signing;

/* Empty for a jar that is unsigned, or signed in a way that a JVM disregards. */
Signing *signing_read(Container *jar);
void signing_free(Signing *signing);

/* Empty if the entry is unsigned. */
const char *signing_signers(const Signing *signing, const Entry *entry);

/* Whether an entry is signed, and its bytes are not those that were. Reads it. */
bool signing_is_altered(const Signing *signing, const Entry *entry);
