/* Why a compiler made what the source does not have. Each writes whole lines, or nothing. */
#pragma once

#include "classfile/member.h"
#include "present/text/text.h"

/* why_member.c: for a member or its name, for what refers to one, and for a class's own name. */
void why_member(Text *text, const ClassFile *cls, const Node *node);

/* why_code.c: for an instruction of a for-each loop; and of a finally or a try-with-resources,
 * which gives whether it is one. */
bool why_code(Text *text, const ClassFile *cls, const Node *instruction);

/* why_lambda.c: for the body of a lambda. */
void why_lambda(Text *text, const ClassFile *cls, const Member *body);

enum { LISTED = 5 };

/* Before item `position` of `count`. False, having ended the list, once it is long enough. */
static inline bool next_item(Text *text, uint32_t position, uint32_t count)
{
    if (position == LISTED)
        text_add(text, " and more");
    else if (position > 0)
        text_add(text, position + 1 == count ? " and " : ", ");
    return position < LISTED;
}
