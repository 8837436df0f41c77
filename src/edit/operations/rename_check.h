/* Whether a family of members can take a new name. */
#pragma once

#include "edit/pass.h"
#include "program/hierarchy.h"

/* Refuses if one of them lies outside the input or is bound by its name, or if `new_name` would
 * collide with, hide or override another member. */
bool rename_check(Pass *pass, const Family *family, Slice new_name, GError **error);
