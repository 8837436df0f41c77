/* The patterns of work.h. */
#include "decompile/work.h"

#include <stdlib.h>

static const char *const KIND_NAMES[] = {
#define TREE(id, name) name,
#include "decompile/trees.def"
#undef TREE
};

static Slice take_word(const char **pattern)
{
    const Slice word = slice_of_chars(*pattern, strcspn(*pattern, " ()"));
    *pattern += word.length;
    return word;
}

static bool names_member(const Tree *tree, Slice word)
{
    const Slice name = slice_tail(word, '.');
    const Slice owner = {word.data, word.length - name.length - 1};
    if (tree->kind != TREE_CALL && tree->kind != TREE_FIELD && tree->kind != TREE_NEW)
        return false;
    return slice_equal(tree->feature->name, name) &&
           (owner.length == 0 ||
            (tree->named->kind == TYPE_CLASS && slice_has_prefix(tree->named->cls->name, "java/") &&
             slice_equal(slice_tail(tree->named->cls->name, '/'), owner)));
}

static bool has_head(const Tree *tree, Slice word)
{
    if (memchr(word.data, '.', word.length))
        return names_member(tree, word);
    if (tree->kind == TREE_ASSIGN && tree->op)
        return false;
    if (tree->kind == TREE_STEP)
        return slice_is(word, tree->op == OPERATOR_ADD ? "++" : "--");
    return slice_is(word, tree->op ? OPERATOR_SIGNS[tree->op] : KIND_NAMES[tree->kind]);
}

static bool match_leaf(Tree *tree, Slice word, Match *match)
{
    const char first = (char)*word.data;
    if (g_ascii_isdigit(first) || first == '-')
        return tree->kind == TREE_NUMBER &&
               tree->number == strtol((const char *)word.data, NULL, 10);
    if (word.length > 1 || first == '_')
        return first == '_' || slice_is(word, KIND_NAMES[tree->kind]);
    Tree **const known = &match->captured[first - 'A'];
    if (*known)
        return tree_equal(*known, tree);
    *known = tree;
    return g_ascii_islower(first) || tree->kind == TREE_VARIABLE;
}

static bool match_one(Tree *tree, const char **pattern, Match *match);

/* Up to a closing bracket, or to the end. Gives the position reached, or UINT32_MAX. */
static uint32_t match_kids(const Tree *tree, uint32_t position, const char **pattern, Match *match)
{
    for (;; position++) {
        *pattern += strspn(*pattern, " ");
        if (g_str_has_prefix(*pattern, "...")) {
            take_word(pattern);
            return tree->count;
        }
        if (**pattern == ')' || !**pattern)
            return position;
        if (position >= tree->count || !match_one(tree->kids[position], pattern, match))
            return UINT32_MAX;
    }
}

static bool match_one(Tree *tree, const char **pattern, Match *match)
{
    if (**pattern != '(')
        return match_leaf(tree, take_word(pattern), match);
    ++*pattern;
    return has_head(tree, take_word(pattern)) &&
           match_kids(tree, 0, pattern, match) == tree->count && *(*pattern)++ == ')';
}

bool tree_match(Tree *tree, const char *pattern, Match *match)
{
    if (!tree)
        return false;
    Match trial = *match;
    if (!match_one(tree, &pattern, &trial))
        return false;
    *match = trial;
    return true;
}

bool tree_match_run(const Tree *block, uint32_t first, const char *pattern, Match *match)
{
    Match trial = *match;
    if (match_kids(block, first, &pattern, &trial) == UINT32_MAX)
        return false;
    *match = trial;
    return true;
}
