#include "query/fuzzy.h"

#include <glib.h>
#include <string.h>

enum { TIER = 1 << 16, WORD_START = 64, ADJACENT = 48 };

static inline uint8_t fold(char character)
{
    const uint8_t byte = (uint8_t)character;
    if (byte >= 'A' && byte <= 'Z')
        return byte | 0x20;
    return byte == '.' || byte == '$' || byte == '#' ? '/' : byte;
}

uint64_t fuzzy_letters(const char *name, uint32_t length)
{
    uint64_t letters = 0;
    for (uint32_t i = 0; i < length; i++)
        letters |= UINT64_C(1) << (fold(name[i]) % 61);
    return letters;
}

FuzzyQuery fuzzy_query(const char *typed)
{
    FuzzyQuery query = {0};
    for (; *typed && query.length < FUZZY_QUERY_LIMIT; typed++) {
        if (*typed != ' ')
            query.folded[query.length++] = fold(*typed);
        query.is_qualified |= fold(*typed) == '/';
    }
    query.letters = fuzzy_letters((const char *)query.folded, query.length);
    return query;
}

static bool starts_word(const char *name, uint32_t position)
{
    return position == 0 || fold(name[position - 1]) == '/' || name[position - 1] == '_' ||
           (name[position] >= 'A' && name[position] <= 'Z');
}

/* The first place from `from` on whose character folds to `wanted`, or `length`. Ranking spends
 * most of its time here, so eight bytes are ruled out at once. */
static inline uint32_t find(const char *name, uint32_t from, uint32_t length, uint8_t wanted)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    /* The bits that all spellings share: a letter's but its case, a separator's upper half. */
    const uint8_t shared = wanted == '/' ? 0xF0 : 0xDF;
    for (uint64_t word = 0; from < length; from++) {
        for (; from + sizeof word <= length; from += sizeof word) {
            memcpy(&word, name + from, sizeof word);
            word = (GUINT64_FROM_LE(word) ^ ones * wanted) & ones * shared;
            const uint64_t zeros = (word - ones) & ~word & ones * 0x80;
            if (zeros) {
                from += (uint32_t)__builtin_ctzll(zeros) / 8;
                break;
            }
        }
        if (from == length || fold(name[from]) == wanted)
            break;
    }
    return from;
}

/* Matches greedily; with `by_words`, only at word starts and straight after the last match. Gives
 * 1 and the bonuses, or 0. */
static uint32_t match(const FuzzyQuery *query, const char *name, uint32_t length, bool by_words)
{
    uint32_t score = 1;
    uint32_t matched = 0;
    uint32_t after_last = 0;
    for (uint32_t i = 0; i < length && matched < query->length; i++) {
        i = find(name, i, length, query->folded[matched]);
        if (i == length)
            break;
        const bool is_start = query->folded[matched] == '/' || starts_word(name, i);
        if (by_words && !is_start && i != after_last)
            continue;
        score += (is_start ? WORD_START : 0) + (i == after_last ? ADJACENT : 0);
        after_last = i + 1;
        matched++;
    }
    return matched == query->length ? score : 0;
}

static bool is_at(const FuzzyQuery *query, const char *name, uint32_t length)
{
    uint32_t i = 0;
    while (i < query->length && i < length && fold(name[i]) == query->folded[i])
        i++;
    return i == query->length;
}

uint32_t fuzzy_score(const FuzzyQuery *query, const char *name, uint32_t length, uint32_t simple)
{
    if (query->length > length)
        return 0;
    const uint32_t tail = length - query->length;
    const uint32_t simple_length = length - simple;
    /* Shorter names win ties: the simple name counts most. */
    const uint32_t brevity = 4096 - MIN(simple_length * 16 + length / 4, 4095);
    if (tail <= simple && (tail == 0 || fold(name[tail - 1]) == '/') &&
        is_at(query, name + tail, query->length))
        return 6 * TIER + brevity;
    if (is_at(query, name + simple, simple_length))
        return 5 * TIER + brevity;
    const uint32_t best_bonus = 1 + query->length * (WORD_START + ADJACENT) + brevity;
    if (query->floor >= 4 * TIER + best_bonus)
        return 1;
    uint32_t score = match(query, name + simple, simple_length, false);
    if (score > 0) {
        const uint32_t by_words = match(query, name + simple, simple_length, true);
        return (by_words ? 4 * TIER + by_words : 2 * TIER + score) + brevity;
    }
    const uint32_t word_tier = query->is_qualified ? 3 : 1;
    if (query->floor >= word_tier * TIER + best_bonus)
        return 1;
    score = match(query, name, length, false);
    if (score == 0)
        return 0;
    const uint32_t by_words = match(query, name, length, true);
    return (by_words ? word_tier * TIER + by_words : score) + brevity;
}
