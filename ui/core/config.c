#include "ui/core/config.h"

#include <string.h>

/* Each takes one setting, and gives NULL or what is wrong with it, newly allocated. */
typedef char *(*Setter)(Config *config, const char *name, char **words);

static char *set_keys(Config *config, const char *name, char **words)
{
    const Request request = request_named(name);
    if (request == REQUEST_NONE)
        return g_strdup("no action has this name; ? in the explorer lists them");
    const bool unbinds = words[0] && !words[1] && g_ascii_strcasecmp(words[0], "none") == 0;
    for (char **word = words; *word && !unbinds; word++) {
        if (key_from_label(*word) == K_NONE)
            return g_strdup_printf("\"%s\" is no key; write one like j, Enter, Ctrl-D or F1",
                                   *word);
    }
    keymap_unbind(config->keymap, request);
    for (char **word = words; *word && !unbinds; word++)
        keymap_bind(config->keymap, key_from_label(*word), request);
    return NULL;
}

static int32_t position_in(const char *const *list, const char *word)
{
    for (int32_t i = 0; list[i]; i++) {
        if (g_ascii_strcasecmp(list[i], word) == 0)
            return i;
    }
    return -1;
}

static char *set_colors(Config *config, const char *name, char **words)
{
    static const char *const HUES[] = {"default", "black",   "red",  "green", "yellow",
                                       "blue",    "magenta", "cyan", "white", NULL};
    static const char *const ATTRIBUTES[] = {"bold", "dim", "underline", "reverse", NULL};
    Style style = 0;
    while (style < STYLE_COUNT && strcmp(LOOKS[style].name, name) != 0)
        style++;
    if (style == STYLE_COUNT)
        return g_strdup("no colour has this name; ? in the explorer lists them");
    Look look = {LOOKS[style].name, HUE_DEFAULT, -1, 0};
    for (char **word = words; *word; word++) {
        guint64 shade = 0;
        if (position_in(HUES, *word) >= 0)
            look.hue = HUE_DEFAULT + position_in(HUES, *word);
        else if (position_in(ATTRIBUTES, *word) >= 0)
            look.attributes |= (uint8_t)(1U << position_in(ATTRIBUTES, *word));
        else if (g_ascii_string_to_unsigned(*word, 10, 0, UINT8_MAX, &shade, NULL))
            look.shade = (int16_t)shade;
        else
            return g_strdup_printf("\"%s\" is no colour name, number from 0 to 255, bold, dim, "
                                   "underline or reverse",
                                   *word);
    }
    config->looks[style] = look;
    return NULL;
}

static char *set_explorer(Config *config, const char *name, char **words)
{
    static const char *const ANSWERS[] = {"false", "true", "no", "yes", "off",
                                          "on",    "0",    "1",  NULL};
    if (strcmp(name, "mouse") != 0)
        return g_strdup("the only setting here is mouse");
    const int32_t answer = words[0] && !words[1] ? position_in(ANSWERS, words[0]) : -1;
    if (answer < 0)
        return g_strdup("write true or false");
    config->mouse = answer % 2;
    return NULL;
}

/* Splits at spaces, and lets commas between the words and quotes around them pass. # and ; are
 * keys too, so they start a comment only where they stand alone between other words. */
static char **split_words(const char *value)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\h+[#;]\\h+\\H.*|\\h+", value, 0, 0);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        char *word = *part;
        for (size_t end = strlen(word);
             end > 1 && strchr(",\"'", word[end - 1]) && !(end == 2 && strchr("\"'", word[0]));)
            word[--end] = '\0';
        word += word[0] && word[1] && strchr("\"'", word[0]);
        if (*word)
            g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

/* Gives NULL, having noted the mistake, if there is no such group. */
static Setter find_group(Config *config, const char *path, const char *group)
{
    static const char *const GROUPS[] = {"keys", "colors", "colours", "explorer", NULL};
    static const Setter SETTERS[] = {set_keys, set_colors, set_colors, set_explorer};
    g_autofree char *trimmed = g_strstrip(g_strdup(group));
    const int32_t position = position_in(GROUPS, trimmed);
    if (position < 0)
        g_ptr_array_add(config->mistakes,
                        g_strdup_printf("%s: [%s]: the groups are [keys], [colors] and [explorer]",
                                        path, group));
    return position < 0 ? NULL : SETTERS[position];
}

/* A line is a group, a setting, a comment or blank; the last part takes any other. GKeyFile has no
 * comments that start with a semicolon, which the manual promises. */
static const char LINE[] = "^\\x{FEFF}?\\h*(?:[#;].*|\\[(.*)\\]\\h*|([^=\\v]+?)\\h*=(.*)|(.+)|)$";
enum { PART_GROUP = 1, PART_KEY, PART_VALUE, PART_OTHER };

static void set_defaults(Config *config)
{
    *config = (Config){
        .keymap = keymap_new(), .mouse = true, .mistakes = g_ptr_array_new_with_free_func(g_free)};
    memcpy(config->looks, LOOKS, sizeof LOOKS);
}

static void apply(Config *config, const char *path, const char *text)
{
    g_autoptr(GRegex) form =
        g_regex_new(LINE, G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
    g_autoptr(GMatchInfo) line = NULL;
    g_autofree char *group = NULL;

    Setter setter = NULL;
    for (g_regex_match(form, text, 0, &line); g_match_info_matches(line);
         g_match_info_next(line, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(line);
        const guint last = g_strv_length(parts) - 1;
        if (last == PART_GROUP) {
            g_free(group);
            group = g_strdup(parts[PART_GROUP]);
            setter = find_group(config, path, group);
        } else if (last == PART_OTHER || (last == PART_VALUE && !group)) {
            config_clear(config);
            set_defaults(config);
            g_ptr_array_add(
                config->mistakes,
                g_strdup_printf("%s: not used: \"%s\" is no [group], and no name = value under one",
                                path, parts[0]));
            return;
        } else if (last == PART_VALUE && setter) {
            g_auto(GStrv) words = split_words(g_strchug(parts[PART_VALUE]));
            g_autofree char *name = g_strdelimit(g_ascii_strdown(parts[PART_KEY], -1), "_ ", '-');
            g_autofree char *mistake = setter(config, name, words);
            if (mistake)
                g_ptr_array_add(config->mistakes, g_strdup_printf("%s: [%s] %s: %s", path, group,
                                                                  parts[PART_KEY], mistake));
        }
    }
}

void config_load(Config *config)
{
    set_defaults(config);
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "classview", "config", NULL);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &bytes, &length, &error) || memchr(bytes, '\0', length)) {
        if (!g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
            g_ptr_array_add(
                config->mistakes,
                g_strdup_printf("%s: not used: %s", path,
                                error ? error->message
                                      : "not UTF-8 text; if it is UTF-16, save it as UTF-8"));
        return;
    }
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    apply(config, path, text);
    if (keymap_key(config->keymap, REQUEST_QUIT, 0) == K_NONE) {
        keymap_bind(config->keymap, CONTROL('C'), REQUEST_QUIT);
        g_ptr_array_add(
            config->mistakes,
            g_strdup_printf("%s: [keys] quit: it has no key left, so Ctrl-C quits", path));
    }
}

void config_clear(Config *config)
{
    g_array_unref(config->keymap);
    g_ptr_array_unref(config->mistakes);
}
