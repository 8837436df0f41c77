#include "classfile/opcode.h"

#include <pthread.h>

enum { BUCKETS = 1024 };

static uint8_t buckets[BUCKETS]; /* 1 more than an opcode */

static uint8_t *bucket_of(Slice mnemonic)
{
    uint32_t at = slice_hash(mnemonic) % BUCKETS;
    while (buckets[at] &&
           !slice_equal(mnemonic, slice_of_chars(OPCODES[buckets[at] - 1].mnemonic,
                                                 OPCODES[buckets[at] - 1].mnemonic_length)))
        at = (at + 1) % BUCKETS;
    return &buckets[at];
}

static void fill_buckets(void)
{
    for (uint32_t opcode = 0; opcode < OPCODE_COUNT; opcode++)
        *bucket_of(slice_of(OPCODES[opcode].mnemonic)) = (uint8_t)(opcode + 1);
}

Opcode opcode_named(Slice mnemonic)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_buckets);
    uint8_t lower[sizeof OPCODES[0].mnemonic];
    if (mnemonic.length > sizeof lower)
        return OPCODE_COUNT;
    for (uint32_t i = 0; i < mnemonic.length; i++)
        lower[i] = mnemonic.data[i] + (g_ascii_isupper(mnemonic.data[i]) ? 'a' - 'A' : 0);
    const uint8_t found = *bucket_of((Slice){lower, mnemonic.length});
    return found ? found - 1 : OPCODE_COUNT;
}
