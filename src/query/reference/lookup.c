#include "query/reference/lookup.h"

#include "base/suggest.h"
#include "query/pattern.h"

enum { LONGEST_KEY = 64, MOST_HINTS = 4, FLAGS_DIGITS = 4 };

/* How well a term fits, from the best. A part of a structure yields to any main term. */
typedef enum {
    FIT_NAME,
    FIT_SHORT_NAME,
    FIT_LESSER,
    FIT_START,
    FIT_WITHIN,
    FIT_TEXT,
    FIT_NEARLY,
    FIT_NOT
} Fit;

/* A name in small letters, with nothing between its words. */
typedef struct {
    char text[LONGEST_KEY];
} Key;

typedef struct {
    char *text;
    Key key, short_key;
    int64_t number; /* -1 unless it is one */
    bool is_mask;   /* written as flags are */
} Word;

static void word_clear(Word *word)
{
    g_free(word->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Word, word_clear)

static Key key_of(const char *name)
{
    Key key = {0};
    size_t length = 0;
    for (const char *at = name; *at && length + 1 < LONGEST_KEY; at++) {
        /* iconst_-1 is not iconst_1. */
        if (*at == '-' && at > name && strchr("_ ", at[-1]))
            key.text[length++] = 'm';
        else if (!strchr("_- \t", *at))
            key.text[length++] = g_ascii_tolower(*at);
    }
    return key;
}

/* Without what only tells its kind. */
static Key shorten(Key key)
{
    static const char *const PREFIXES[] = {"jvm", "acc", "constant", "ref", "opcodes.", "opcode"};
    static const char *const SUFFIXES[] = {"info", "attribute"};
    Slice rest = slice_of(key.text);
    for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES); i++) {
        if (slice_has_prefix(rest, PREFIXES[i]) && !slice_is(rest, PREFIXES[i]))
            rest = slice_after(rest, (uint32_t)strlen(PREFIXES[i]));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++) {
        if (slice_has_suffix(rest, SUFFIXES[i]) && !slice_is(rest, SUFFIXES[i]))
            rest.length -= (uint32_t)strlen(SUFFIXES[i]);
    }
    Key shorter = {0};
    memcpy(shorter.text, rest.data, rest.length);
    return shorter;
}

/* It may have been copied from a listing, with quotes, a pc, operands or a comma. */
static char *without_surroundings(const char *typed)
{
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    g_autoptr(GRegex) shape =
        g_regex_new("^[\\s\"'`“”‘’]*(?:\\d+:\\s+)?(?:(?i:wide)[\\s_]+([[:alpha:]]+)|(.*?))"
                    "(?:(?<=[a-z])\\s+#\\d.*)?[\\s\"'`“”‘’,]*$",
                    G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(shape, plain, 0, &match))
        return g_steal_pointer(&plain);
    g_autofree char *widened = g_match_info_fetch(match, 1);
    return widened && *widened ? g_strconcat(widened, "_w", NULL) : g_match_info_fetch(match, 2);
}

/* Takes the text. A beginner's word becomes the term that tells of it. */
static char *with_term_for_alias(char *text)
{
    static const char *const ALIASES[][2] = {{"multiply", "imul"},
                                             {"subtract", "isub"},
                                             {"divide", "idiv"},
                                             {"modulo", "irem"},
                                             {"operand stack", "max_stack"},
                                             {"local variables", "max_locals"},
                                             {"<init>", "invokespecial"},
                                             {"<clinit>", "methods"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ALIASES); i++) {
        if (g_ascii_strcasecmp(text, ALIASES[i][0]) == 0) {
            g_free(text);
            return g_strdup(ALIASES[i][1]);
        }
    }
    return text;
}

static Word word_read(const char *typed)
{
    Word word = {with_term_for_alias(without_surroundings(typed)), .number = -1};
    word.key = key_of(word.text);
    word.short_key = shorten(word.key);
    Number number;
    if (number_parse(word.text, &number, NULL) && number.is_whole && number.whole >= 0) {
        word.number = number.whole;
        word.is_mask = number.whole > UINT8_MAX ||
                       (number.is_bits && strlen(word.text) == strlen("0x") + FLAGS_DIGITS);
    }
    return word;
}

/* Also after a member's name, and with the dots that Class.getName() has. */
static bool read_type(const char *text, Term *term, SyntaxError *fault)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(text), strchr(text, '/') ? "" : ".", '/');
    const char *const mark = strpbrk(slashed, ":(");
    return term_of_type(slice_of(slashed), term, fault) ||
           (mark && term_of_type(slice_of(mark + (*mark == ':')), term, NULL));
}

static Fit fit_number(const Word *word, const Term *term)
{
    if (term->kind == TERM_FLAG) {
        const bool is_set = word->number <= UINT16_MAX && (word->number & term->number) &&
                            g_str_has_prefix(term->name, "ACC_");
        if (is_set && word->is_mask)
            return FIT_NAME;
        return is_set && word->number == term->number ? FIT_LESSER : FIT_NOT;
    }
    if (word->number != term->number || term->kind > TERM_TAG || term->is_wide)
        return FIT_NOT;
    return term->kind == TERM_OPCODE && !word->is_mask ? FIT_NAME : FIT_LESSER;
}

/* Whether Java has the word for it: strictfp, or int. */
static bool is_keyword_of(const Word *word, const Term *term)
{
    if (term->kind == TERM_TYPE)
        return g_strcmp0(signature_primitive((uint8_t)*term->name), word->key.text) == 0;
    for (const Flag *flag = FLAGS; term->kind == TERM_FLAG && flag->name; flag++) {
        if (g_strcmp0(flag->keyword, word->key.text) == 0 && g_str_equal(flag->name, term->name))
            return true;
    }
    return false;
}

/* Whether the word has the term's own mark of its kind, if it has any. */
static bool is_short_for(const Word *word, Key key)
{
    const bool has_prefix = !g_str_has_prefix(word->key.text, word->short_key.text);
    const bool is_attribute = g_str_has_suffix(word->key.text, "attribute");
    const Key shorter = shorten(key);
    if (is_attribute)
        return g_str_has_prefix(word->key.text, key.text) &&
               strlen(word->key.text) == strlen(key.text) + strlen("attribute");
    return g_str_equal(shorter.text, word->short_key.text) &&
           (!has_prefix || strchr("jo", *word->key.text) ||
            strncmp(word->key.text, key.text, strlen("acc")) == 0);
}

static bool has_all_words(const Term *term, char **words)
{
    g_autofree char *text = g_strjoin(
        " ", term->help, term->kind == TERM_OPCODE ? OPCODES[term->number].throws : NULL, NULL);
    g_autofree char *small = g_ascii_strdown(text, -1);
    while (*words && strstr(small, *words))
        words++;
    return !*words;
}

static Fit fit_of(const Word *word, const Term *term, char **words)
{
    if (word->number >= 0)
        return fit_number(word, term);
    const Key key = key_of(term->name);
    const bool is_lesser =
        term->kind > TERM_TYPE || (term->kind == TERM_FLAG && *term->name >= 'a');
    if (g_str_equal(key.text, word->key.text))
        return is_lesser ? FIT_LESSER : FIT_NAME;
    if (is_short_for(word, key) || is_keyword_of(word, term))
        return is_lesser ? FIT_LESSER : FIT_SHORT_NAME;
    if (!words)
        return FIT_NOT;
    const Key shorter = shorten(key);
    if (g_str_has_prefix(key.text, word->key.text) ||
        g_str_has_prefix(shorter.text, word->key.text))
        return FIT_START;
    if (strstr(key.text, word->key.text))
        return FIT_WITHIN;
    if (term->help && has_all_words(term, words))
        return FIT_TEXT;
    const unsigned most = strlen(word->short_key.text) > 7 ? 2 : strlen(word->short_key.text) > 2;
    return name_distance(slice_of(shorter.text), slice_of(word->short_key.text), most) <= most
               ? FIT_NEARLY
               : FIT_NOT;
}

/* The terms of each fit. */
typedef struct {
    GArray *terms[FIT_NOT];
} Ranking;

static void ranking_clear(Ranking *ranking)
{
    for (Fit fit = 0; fit < FIT_NOT; fit++)
        g_array_unref(ranking->terms[fit]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ranking, ranking_clear)

static Ranking rank(const Word *word, bool loosely)
{
    Ranking ranking;
    for (Fit fit = 0; fit < FIT_NOT; fit++)
        ranking.terms[fit] = terms_new();
    Term type;
    if (strlen(word->text) > 1 && read_type(word->text, &type, NULL))
        g_array_append_val(ranking.terms[FIT_NAME], type);
    g_autofree char *small = g_ascii_strdown(word->text, -1);
    g_auto(GStrv) words = loosely ? g_strsplit(small, " ", -1) : NULL;
    g_autoptr(GArray) all = terms_all();
    for (uint32_t i = 0; i < all->len; i++) {
        const Term *const term = &g_array_index(all, Term, i);
        const Fit fit = fit_of(word, term, words);
        if (fit != FIT_NOT)
            g_array_append_vals(ranking.terms[fit], term, 1);
    }
    return ranking;
}

/* Those that fit at least as well as `worst`. */
static GArray *in_order(const Ranking *ranking, Fit worst, uint32_t *best)
{
    GArray *const terms = terms_new();
    *best = 0;
    for (Fit fit = 0; fit <= worst; fit++) {
        g_array_append_vals(terms, ranking->terms[fit]->data, ranking->terms[fit]->len);
        *best = *best > 0 ? *best : terms->len;
    }
    return terms;
}

GArray *terms_search(const char *typed)
{
    g_auto(Word) word = word_read(typed);
    if (!*word.key.text)
        return terms_all();
    g_auto(Ranking) ranking = rank(&word, true);
    uint32_t best = 0;
    g_autoptr(GArray) terms = in_order(&ranking, FIT_TEXT, &best);
    return g_array_ref(best > 0 ? terms : ranking.terms[FIT_NEARLY]);
}

char *terms_hint(const char *typed)
{
    static const Fit LIKELIEST_FIRST[] = {FIT_START, FIT_NEARLY, FIT_WITHIN};
    g_auto(Word) word = word_read(typed);
    g_auto(Ranking) ranking = rank(&word, strlen(word.key.text) > 2);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(LIKELIEST_FIRST); i++) {
        const GArray *const terms = ranking.terms[LIKELIEST_FIRST[i]];
        for (uint32_t k = 0; k < terms->len && names->len < MOST_HINTS; k++) {
            const char *const name = g_array_index(terms, Term, k).name;
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, (void *)name);
        }
    }
    return suggestion_of(names);
}

static void explain_failure(const Word *word, GError **error)
{
    Term type;
    SyntaxError fault = {0};
    read_type(word->text, &type, &fault);
    if (word->number >= 0) {
        fail(error, FAIL_RANGE, "%s: opcodes in a class file run from 0 to %d (0x%X)", word->text,
             OPCODE_COUNT - 1, OPCODE_COUNT - 1);
    } else if (fault.position > 0 && strpbrk(word->text, "([/;")) {
        fail(error, FAIL_FORMAT, "%s: as a descriptor or signature, it needs %s after %.*s",
             word->text, fault.expected, (int)fault.position, word->text);
    } else {
        g_autofree char *hint = terms_hint(word->text);
        fail(error, FAIL_NOT_FOUND, "no opcode, attribute, tag, flag or descriptor is called %s%s",
             *word->text ? word->text : "that", hint);
    }
}

GArray *terms_named(const char *typed, uint32_t *best, GError **error)
{
    g_auto(Word) word = word_read(typed);
    g_auto(Ranking) ranking = rank(&word, false);
    g_autoptr(GArray) terms = in_order(&ranking, FIT_LESSER, best);
    if (terms->len > 0)
        return g_steal_pointer(&terms);
    explain_failure(&word, error);
    return NULL;
}
