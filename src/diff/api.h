/* What a library shows to its clients: code in other packages, and other modules. Thread-safe. */
#pragma once

#include "program/loader.h"

typedef struct Api Api;

/* Of the inputs, which must outlive it. */
Api *api_new(Inputs *inputs);
void api_free(Api *api);

Loader *api_loader(const Api *api);

/* Whether the class is in a module that does not export its package to all. */
bool api_conceals(Api *api, const Summary *summary);

/* Whether a client can name the class. With its file, the classes around it count too. */
bool api_shows(Api *api, const Summary *summary, const ClassFile *cls);

/* Whether a client that can name the class can extend or implement it, and can call `new` on it. */
bool api_is_extensible(const Summary *summary);
bool api_is_instantiable(const Summary *summary);

/* The subtypes through which clients reach more of a class than through the class itself, as
 * Summary: the nearest that they can name, unless it `is_shown`, and the nearest that they can
 * extend. The first call reads every class. */
GPtrArray *api_heirs(Api *api, const Summary *summary, bool is_shown);
