#include "present/text/style.h"

const Look LOOKS[STYLE_COUNT] = {
#define STYLE(id, name, hue, shade, attributes) [STYLE_##id] = {name, HUE_##hue, shade, attributes},
#include "present/text/styles.def"
#undef STYLE
};
