/* What a class has from its supertypes. */
#pragma once

#include "program/loader.h"

/* The SummaryMembers that Class.getFields and Class.getMethods list and that the class does not
 * declare itself, supertype by supertype. */
GPtrArray *inherited_members(Loader *loader, const Summary *summary);
