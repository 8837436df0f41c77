/* What keys ask for. The rows are in requests.def. */
#pragma once

#include "ui/terminal/keyboard.h"

typedef struct Explorer Explorer;

#define GROUP(title)

typedef enum {
    REQUEST_NONE,
#define REQUEST(id, ...) REQUEST_##id,
#include "ui/core/requests.def"
#undef REQUEST
    REQUEST_COUNT
} Request;

typedef void RequestHandler(Explorer *explorer, Request request);

/* One handler may serve several rows, so each is declared once a row. */
#define REQUEST(id, name, keys, handler, help) RequestHandler handler;
#include "ui/core/requests.def"
#undef REQUEST
#undef GROUP

typedef struct {
    const char *name;
    const char *keys; /* the default ones, with spaces between */
    RequestHandler *handler;
    const char *help;
} RequestInfo;

extern const RequestInfo REQUESTS[REQUEST_COUNT];

/* REQUEST_NONE if none has that name. */
Request request_named(const char *name);

typedef GArray Keymap;

/* With the default keys. */
Keymap *keymap_new(void);

/* Takes `key` away from any other request. */
void keymap_bind(Keymap *keymap, Key key, Request request);

/* Takes all keys from a request. Those that it had taken from others go back to them. */
void keymap_unbind(Keymap *keymap, Request request);
Request keymap_request(const Keymap *keymap, Key key);

/* The request's key number `position`, from 0; K_NONE past its last. */
Key keymap_key(const Keymap *keymap, Request request, uint32_t position);
