/* The user's keys, colours and mouse setting, from $XDG_CONFIG_HOME/classview/config. */
#pragma once

#include "present/text/style.h"
#include "ui/core/request.h"

typedef struct {
    Keymap *keymap;
    Look looks[STYLE_COUNT];
    bool mouse;
    GPtrArray *mistakes; /* char *: each names the file and the key; not escaped */
} Config;

/* The defaults, changed by whatever in the file is sound. The file need not exist. */
void config_load(Config *config);
void config_clear(Config *config);
