/* Holds what a frame says of its jar or JDK against those at hand. */
#pragma once

#include "query/trace/frame_place.h"

/* Whether the frame names the archive that the entry is in. */
bool packaging_names(const TracedFrame *frame, const Entry *entry);

/* The version that a logger would print for the class, or else that in its jar's name. */
Slice packaging_version(const Entry *entry);

/* False unless both versions are known. */
bool packaging_has_other_jar(const TracedFrame *frame, const Entry *entry);
bool packaging_has_other_jdk(const TracedFrame *frame, unsigned release);
