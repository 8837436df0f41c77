/* The parts of a diff as text, for the report, JSON and the explorer alike. None adds a newline. */
#pragma once

#include "diff/diff.h"
#include "present/java/type.h"

typedef enum { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_ALTERED } ChangeKind;

static inline ChangeKind change_kind_of(bool has_old, bool has_new)
{
    if (has_old && has_new)
        return CHANGE_ALTERED;
    return has_old ? CHANGE_REMOVED : CHANGE_ADDED;
}

static inline ChangeKind change_kind(const Change *change)
{
    return change_kind_of(change->nodes[OLD], change->nodes[NEW]);
}

/* For a variant of a class, whether the variant itself is new or gone. */
ChangeKind pair_kind(const DiffPair *pair);

/* A change of version that breaks nothing is told in a heading, as it tends to be in every class.
 */
static inline bool change_is_quiet_version(const Change *change)
{
    return change->aspect == ASPECT_VERSION && change->verdict.impact != IMPACT_BREAKING;
}

/* "! " for what breaks, "* " for what matters, else nothing. */
void text_impact_mark(Text *text, Impact impact);

/* "+ ", "- " or "~ ". */
void text_change_mark(Text *text, ChangeKind kind);

/* The internal name of the class; its path's if that is unreadable. */
Slice pair_class_name(const PairDiff *result);

/* "public class a.B", "resource a/b.txt": what the pair is on a side that has it. */
void text_pair_title(Text *text, const PairDiff *result, Side side);

/* Where a class is, if that is worth saying: "  (Java 11 variant, in lib/a.jar, not exported)". */
void text_pair_place(Text *text, const PairDiff *result);

/* The declaration of the member that the change is in. */
void text_change_member(Text *text, const ClassDiff *diff, const Change *change, Side side,
                        Names names);

/* Any node in full: a label would be cut short, and the change may be anywhere in it. */
void text_change_node(Text *text, const ClassFile *cls, const Node *node, Names names);

/* What was there, or what is there now, on a side that has it. Not for ASPECT_CODE. */
void text_change_value(Text *text, const ClassDiff *diff, const Change *change, Side side,
                       Names names);

/* The name of its aspect and a space, where the value alone does not tell. */
void text_change_label(Text *text, const Change *change);

/* "! breaking, NoSuchMethodError: ...", "* links: ...". For a verdict with a reason. */
void text_verdict(Text *text, const Verdict *verdict);

/* "call at a.B.run(B.java:12)  [app.jar]". */
void text_client_place(Text *text, const ClientPlace *place);

/* The changes of one member, or of the class, mostly have the same places, which are then shown
 * after the last of them only. */
bool change_shows_places(const ClassDiff *diff, const Change *change);

/* "-3 +5 lines". */
void text_code_size(Text *text, const CodeDiff *code);

/* A line of a method's body, with no pool index and no pc of its own. */
void text_code_line(Text *text, const ClassDiff *diff, const CodeDiff *code, Side side,
                    uint32_t line, Names names);

/* change_java.c: gives each changed body its lines as Java, unless those are the same. */
void pair_diff_show_java(const Diff *diff, const PairDiff *result);

/* Moves `start` to the next rows worth showing, which are changes with up to CODE_CONTEXT rows on
 * both sides, and returns how many they are; 0 at the end. */
#define CODE_CONTEXT 3
uint32_t code_next_hunk(const CodeDiff *code, uint32_t *start);
