/* The members that have to keep one name between them. */
#pragma once

#include "edit/pass.h"

typedef struct Family Family;

/* Starts from the members that the pass selects, and adds what they override or are overridden by,
 * their bridges, and a record component's field and accessor. Refuses if one of them lies outside
 * the input, or if `new_name` would collide with, hide or override another member. */
Family *family_new(Pass *pass, Slice new_name, GError **error);
void family_free(Family *family);

/* Whether the member of that class and descriptor, under the old name, is one of them. */
bool family_has(const Family *family, Slice owner, Slice descriptor);
