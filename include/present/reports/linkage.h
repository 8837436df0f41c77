/* The findings of the link check, in words. */
#pragma once

#include "link/finding.h"
#include "present/java/type.h"
#include "program/reach.h"

/* As a JVM's messages spell it: "a.B", "int a.B.count", "void a.B.run(int)". */
void linkage_symbol(Text *text, const Symbol *symbol, Names names);

/* "NoSuchMethodError: void a.B.run(int)". */
void linkage_headline(Text *text, const LinkFinding *finding, Names names);

/* Where a class came from: its jar or directory, or its module in the JDK. NAMES_SIMPLE
 * leaves out the folders of a jar. */
void linkage_origin(Text *text, const Entry *entry, Names names);

/* Why it fails, with no full stop. */
void linkage_reason(Text *text, const LinkFinding *finding);

/* What came close; nothing for NEAR_NONE. */
void linkage_near_miss(Text *text, const LinkFinding *finding);

/* "at a.B.run(B.java:12)", "in a.B". */
void linkage_site(Text *text, const LinkFinding *finding);

/* What else there is to say of that place, starting with a comma; or nothing. */
void linkage_circumstances(Text *text, const LinkFinding *finding);

/* All that there is to say but the place, as running text. */
void linkage_sentence(Text *text, const LinkFinding *finding);

/* A whole line; with its path if `reach` is not NULL. */
void linkage_json(Text *text, const LinkFinding *finding, const Reach *reach);

/* Findings grouped by cause, errors first, with an empty line after each group. Unless `all` is
 * set, a group shows only its first few places. */
void linkage_report(Text *text, const GPtrArray *findings, bool all);
