#include "query/fuzzy.h"

enum { TIER = 1 << 16, WORD_START = 64, ADJACENT = 48 };

static inline uint8_t fold(char character)
{
    const uint8_t byte = (uint8_t)character;
    if (byte >= 'A' && byte <= 'Z')
        return byte | 0x20;
    return byte == '.' || byte == '$' || byte == '#' ? '/' : byte;
}

/* Each letter has its own, as has the separator; all else shares five. */
static uint32_t letter_bit(char character)
{
    const uint8_t folded = fold(character);
    if (folded >= 'a' && folded <= 'z')
        return 1U << (folded - 'a');
    return 1U << (folded == '/' ? 26 : 27 + folded % 5);
}

FuzzyQuery fuzzy_query(const char *typed)
{
    FuzzyQuery query = {0};
    for (; *typed && query.length < FUZZY_QUERY_LIMIT; typed++) {
        if (*typed != ' ')
            query.folded[query.length++] = fold(*typed);
        query.is_qualified |= fold(*typed) == '/';
    }
    uint32_t after_separators = 0;
    for (uint32_t i = query.length; i-- > 0;) {
        const uint32_t bit = letter_bit((char)query.folded[i]);
        query.rest[i] = (FuzzyLetters){query.rest[i + 1].all | bit, after_separators | bit};
        after_separators |= i > 0 && query.folded[i - 1] == '/' ? bit : 0;
    }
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

/* Goes on greedily with the characters from `from` up to `end`; with `by_words`, only at word
 * starts and straight after the last match. The score is the sum of the bonuses. */
static FuzzyMatch match(const FuzzyQuery *query, FuzzyMatch so_far, const char *name, uint32_t from,
                        uint32_t end, bool by_words)
{
    for (uint32_t i = from; i < end && so_far.matched < query->length; i++) {
        i = find(name, i, end, query->folded[so_far.matched]);
        if (i == end)
            break;
        const bool is_start = query->folded[so_far.matched] == '/' || starts_word(name, i);
        if (by_words && !is_start && i != so_far.after_last)
            continue;
        so_far.score += (is_start ? WORD_START : 0) + (i == so_far.after_last ? ADJACENT : 0);
        so_far.after_last = i + 1;
        so_far.matched++;
    }
    return so_far;
}

/* The score, counted from `base`, if the simple name completes the match. Else 0; or 1 if it has
 * not been tried, as it could not pass `floor`. */
static inline uint32_t complete(const FuzzyQuery *query, FuzzyMatch so_far, const FuzzyName *name,
                                bool by_words, uint32_t base, uint32_t floor)
{
    const FuzzyLetters needed = query->rest[so_far.matched];
    if ((needed.all & ~name->letters.all) ||
        (by_words && (needed.initials & ~name->letters.initials)))
        return 0;
    if (base + so_far.score + (query->length - so_far.matched) * (WORD_START + ADJACENT) < floor)
        return 1;
    if (so_far.matched < query->length)
        so_far = match(query, so_far, name->text, name->simple, name->length, by_words);
    return so_far.matched == query->length ? base + 1 + so_far.score : 0;
}

static bool is_at(const FuzzyQuery *query, const char *name, uint32_t length)
{
    uint32_t i = 0;
    while (i < query->length && i < length && fold(name[i]) == query->folded[i])
        i++;
    return i == query->length;
}

/* The same for the whole name. */
static inline uint32_t complete_whole(const FuzzyQuery *query, FuzzyPackage *package,
                                      const FuzzyName *name, bool by_words, uint32_t base)
{
    if (base + query->length * (WORD_START + ADJACENT) < query->floor)
        return 1;
    if (!package->is_known[by_words])
        package->matches[by_words] =
            match(query, (FuzzyMatch){0}, name->text, 0, name->simple, by_words);
    package->is_known[by_words] = true;
    return complete(query, package->matches[by_words], name, by_words, base, query->floor);
}

/* Whether the query is the simple name, with none or some of the package's last parts. */
static bool is_whole(const FuzzyQuery *query, const FuzzyName *name)
{
    const uint32_t tail = name->length - query->length;
    return tail <= name->simple &&
           (query->length == 0 || name->last == query->folded[query->length - 1]) &&
           (tail == 0 || fold(name->text[tail - 1]) == '/') &&
           is_at(query, name->text + tail, query->length);
}

uint32_t fuzzy_score_next(const FuzzyQuery *query, const FuzzyName *name, FuzzyPackage *package)
{
    if (!name->keeps_package)
        package->is_known[false] = package->is_known[true] = false;
    if (query->length > name->length)
        return 0;
    const uint32_t simple_length = (uint32_t)(name->length - name->simple);
    /* Shorter names win ties: the simple name counts most. */
    const uint32_t brevity = 4096 - MIN(simple_length * 16 + name->length / 4U, 4095);
    if (is_whole(query, name))
        return 6 * TIER + brevity;
    if (query->floor >= 5 * TIER + brevity)
        return 1;
    if ((query->length == 0 || name->first == query->folded[0]) &&
        is_at(query, name->text + name->simple, simple_length))
        return 5 * TIER + brevity;
    const FuzzyMatch start = {.after_last = name->simple};
    const uint32_t floor = query->floor;
    uint32_t score = complete(query, start, name, true, 4 * TIER + brevity, floor);
    if (score > 0)
        return score;
    /* A match within the simple name counts in place of one with the package, though that of a
     * qualified query may be worth more. */
    const uint32_t with_package =
        complete_whole(query, package, name, true, (query->is_qualified ? 3 : 1) * TIER + brevity);
    score = complete(query, start, name, false, 2 * TIER + brevity,
                     with_package > MAX(floor, 1) ? 0 : floor);
    if (score > 0 || with_package > 0)
        return score > 0 ? score : with_package;
    return complete_whole(query, package, name, false, brevity);
}

/* One that may have any letters. */
static FuzzyName unread_name(const char *text, uint32_t length, uint32_t simple)
{
    FuzzyName name = {text,
                      {UINT32_MAX, UINT32_MAX},
                      (uint16_t)MIN(length, UINT16_MAX),
                      (uint16_t)MIN(simple, UINT16_MAX)};
    name.first = name.simple < name.length ? fold(text[name.simple]) : 0;
    name.last = name.length > 0 ? fold(text[name.length - 1]) : 0;
    return name;
}

uint32_t fuzzy_score(const FuzzyQuery *query, const char *name, uint32_t length, uint32_t simple)
{
    const FuzzyName unread = unread_name(name, length, simple);
    return fuzzy_score_next(query, &unread, &(FuzzyPackage){0});
}

FuzzyName fuzzy_name(Slice text, const FuzzyName *before)
{
    FuzzyName name = unread_name((const char *)text.data, text.length,
                                 text.length - slice_tail(text, '/').length);
    name.letters = (FuzzyLetters){0, letter_bit('/')};
    for (uint32_t i = name.simple; i < name.length; i++) {
        name.letters.all |= letter_bit(name.text[i]);
        name.letters.initials |= starts_word(name.text, i) ? letter_bit(name.text[i]) : 0;
    }
    name.keeps_package = before && before->simple == name.simple &&
                         memcmp(before->text, name.text, name.simple) == 0;
    return name;
}
