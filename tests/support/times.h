/* Statistics for the timing tools. */
#pragma once

#include <glib.h>

/* The nearest-rank percentile of a nonempty array of gint64, which it sorts. */
gint64 times_percentile(GArray *times, unsigned percent);
