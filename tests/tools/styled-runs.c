/* styled-runs STYLE: reads a screen with SGR sequences, as `tmux capture-pane -e` prints it, and
 * writes a line for each run of cells in that style, without the spaces around it. */
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    int first; /* The codes from first to last switch it on. */
    int last;
    int bright; /* So do the eight from here, for a colour. */
    int off;
} Attribute;

static const Attribute attributes[] = {
    {"bold", 1, 1, 0, 22},    {"dim", 2, 2, 0, 22},           {"underline", 4, 4, 0, 24},
    {"reverse", 7, 7, 0, 27}, {"foreground", 30, 38, 90, 39}, {"background", 40, 48, 100, 49},
};

static bool apply_codes(const Attribute *attribute, const char *parameters, bool on)
{
    g_auto(GStrv) codes = g_strsplit(*parameters ? parameters : "0", ";", -1);
    guint count = g_strv_length(codes);
    for (guint i = 0; i < count; i++) {
        gint64 code = g_ascii_strtoll(codes[i], NULL, 10);
        bool bright =
            attribute->bright && code >= attribute->bright && code < attribute->bright + 8;
        if (code == 0 || code == attribute->off)
            on = false;
        else if (bright || (code >= attribute->first && code <= attribute->last))
            on = true;
        if ((code == 38 || code == 48) && i + 1 < count)
            i += g_str_equal(codes[i + 1], "5") ? 2 : 4;
    }
    return on;
}

static void end_run(GString *run)
{
    if (*g_strstrip(run->str))
        puts(run->str);
    g_string_truncate(run, 0);
}

static void print_runs(const Attribute *attribute)
{
    g_autoptr(GString) run = g_string_new(NULL);
    bool on = false;
    for (int c = getchar(); c != EOF; c = getchar()) {
        if (c == '\033') {
            char parameters[64] = "";
            if (scanf("[%63[0-9;:]", parameters) >= 0 && getchar() == 'm')
                on = apply_codes(attribute, parameters, on);
        } else if (on && c != '\n') {
            g_string_append_c(run, (char)c);
        } else {
            end_run(run);
        }
    }
    end_run(run);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(attributes); i++) {
        if (g_str_equal(argv[1], attributes[i].name)) {
            print_runs(&attributes[i]);
            return 0;
        }
    }
    g_printerr("usage: styled-runs bold|dim|underline|reverse|foreground|background\n");
    return 2;
}
