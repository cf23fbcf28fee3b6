#include "exercise.h"

#include "stop.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_WORDS = 4 * MOST_STEPS };

struct word {
    const char *text;
    char before;  // The weightiest punctuation before it: ';', '=' or ' '.
};

struct line {
    struct exercise *exercise;
    unsigned number, caches;
    size_t count, next;
    struct word words[MOST_WORDS + 3];  // Ends with empty words, for looking ahead.
};

// The length of the punctuation at `text`. The escapes are a byte-order mark, a no-break space, a
// left arrow and curly quotes.
static size_t punctuation(const char *text) {
    static const char *const marks[] = {"<--", "<-", "\ufeff", "\u00a0", "\u2190", "\u201c", "\u201d"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strncmp(text, marks[i], strlen(marks[i])) == 0) return strlen(marks[i]);
    if (*text == '.') return !isdigit((unsigned char)text[1]);
    return *text != '\0' && strchr(" \t\f,;:=()[]|\"`", *text) != NULL;
}

static void split(struct line *line, char *text) {
    text[strcspn(text, "#")] = '\0';
    if (strstr(text, "//") != NULL) *strstr(text, "//") = '\0';
    line->count = line->next = 0;
    for (char before = ';'; *text != '\0';) {
        const size_t length = punctuation(text);
        if (length > 0) {
            if (before != ';' && strchr(";=", *text) != NULL) before = *text;
            *text = '\0';
            text += length;
            continue;
        }
        if (line->count == MOST_WORDS) stop(CANNOT_RUN, "line %u: more than %d words", line->number, MOST_WORDS);
        line->words[line->count++] = (struct word){text, before};
        before = ' ';
        while (*text != '\0' && punctuation(text) == 0) text++;
    }
    for (size_t i = 0; i < 3; i++) line->words[line->count + i] = (struct word){"", ';'};
}

static bool is_one_of(const char *word, const char *const *choices) {
    while (*choices != NULL && strcasecmp(word, *choices) != 0) choices++;
    return *choices != NULL;
}

static bool is_write(const char *word) {
    return is_one_of(word, (const char *const[]){"w", "wr", "write", "writes", "st", "store", "stores", NULL});
}

static bool is_operation(const char *word) {
    return is_write(word) ||
           is_one_of(word, (const char *const[]){"r", "rd", "read", "reads", "ld", "load", "loads", NULL});
}

// The digits of a cache's name, or NULL if `word` is none.
static const char *cache_digits(const char *word) {
    static const char *const prefixes[] = {"c", "p", "cpu", "core", "cache"};
    const size_t letters = strcspn(word, "0123456789"), digits = strspn(word + letters, "0123456789");
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (letters == strlen(prefixes[i]) && strncasecmp(word, prefixes[i], letters) == 0)
            return digits > 0 && word[letters + digits] == '\0' ? word + letters : NULL;
    return NULL;
}

static bool begins_step(const struct word *word) { return cache_digits(word[0].text) && is_operation(word[1].text); }

// A label such as "1." or "a)".
static bool is_label(const struct word *word) {
    return word->before == ';' && strlen(word->text) <= 5 && !cache_digits(word->text) && begins_step(word + 1);
}

// Such as "X = 100".
static bool is_definition(const struct word *word) {
    return word[1].before == '=' && isalpha((unsigned char)*word->text);
}

static _Noreturn void expected(const struct line *line, const char *what) {
    const char *found = line->words[line->next].text;
    stop(CANNOT_RUN, "line %u: expected %s, but found %s%.40s%s; a step looks like 'C0 R A10C' or 'C1 W A104 0204'",
         line->number, what, *found ? "'" : "nothing", found, *found ? "'" : "");
}

static uint32_t take_number(struct line *line, const char *what) {
    const char *word = line->words[line->next].text;
    char *end = NULL;
    const unsigned long long number = strtoull(word, &end, 16);
    if (!isxdigit((unsigned char)*word) || number > UINT32_MAX || (*end != '\0' && strcasecmp(end, "h") != 0))
        expected(line, what);
    line->next++;
    return number;
}

static struct name *find_name(struct exercise *exercise, const char *word) {
    for (struct name *name = exercise->names; name < exercise->names + exercise->name_count; name++)
        if (strcasecmp(name->text, word) == 0) return name;
    return NULL;
}

static void take_name(struct line *line) {
    struct exercise *exercise = line->exercise;
    const char *word = line->words[line->next++].text;
    if (find_name(exercise, word) != NULL) stop(CANNOT_RUN, "line %u: '%s' already has an address", line->number, word);
    if (exercise->name_count == MOST_NAMES || strlen(word) >= NAME_BYTES)
        stop(CANNOT_RUN, "line %u: there may be %d names of %d letters", line->number, MOST_NAMES, NAME_BYTES - 1);
    struct name *name = &exercise->names[exercise->name_count++];
    snprintf(name->text, sizeof name->text, "%s", word);
    name->address = take_number(line, "a 32-bit address in hexadecimal");
}

static void take_step(struct line *line) {
    struct exercise *exercise = line->exercise;
    if (exercise->step_count == MOST_STEPS) stop(CANNOT_RUN, "line %u: more than %d steps", line->number, MOST_STEPS);
    struct step *step = &exercise->steps[exercise->step_count++];

    const char *digits = cache_digits(line->words[line->next].text);
    if (digits == NULL) expected(line, "a cache");
    if (strtoull(digits, NULL, 10) >= line->caches)
        stop(CANNOT_RUN, "line %u: there is no %.40s, as the caches are C0 to C%u; TILES= gives up to 16", line->number,
             line->words[line->next].text, line->caches - 1);
    step->cache = strtoul(digits, NULL, 10);

    if (!is_operation(line->words[++line->next].text)) expected(line, "R or W");
    step->writes = is_write(line->words[line->next++].text);

    if (begins_step(&line->words[line->next])) expected(line, "an address");
    const struct name *name = find_name(exercise, line->words[line->next].text);
    step->address = name ? name->address : take_number(line, "a 32-bit address in hexadecimal, or a name given one");
    line->next += name != NULL;

    const struct word *rest = &line->words[line->next];
    const bool has_value = *rest->text != '\0' && !begins_step(rest) && !is_label(rest) && !is_definition(rest);
    step->value = step->writes && has_value ? take_number(line, "a 32-bit value in hexadecimal") : exercise->step_count;
}

// Before the first step, a line with neither a cache nor the shape of a step is a title or a table's head.
static bool is_heading(const struct line *line) {
    for (size_t i = 0; i < line->count; i++)
        if (cache_digits(line->words[i].text) || line->words[i].before == '=' ||
            (i > 0 && is_operation(line->words[i].text) && isxdigit((unsigned char)*line->words[i + 1].text) &&
             strpbrk(line->words[i + 1].text, "0123456789")))
            return false;
    return line->exercise->step_count == 0;
}

static void take_line(struct line *line, char *text) {
    split(line, text);
    if (line->count > 0 && is_heading(line)) {
        fprintf(stderr, "flynn: line %u is taken for a heading\n", line->number);
        return;
    }
    while (line->next < line->count) {
        const struct word *word = &line->words[line->next];
        if (is_definition(word)) {
            take_name(line);
        } else {
            line->next += is_label(word);
            take_step(line);
        }
    }
}

void exercise_read(struct exercise *exercise, FILE *in, unsigned caches) {
    struct line *line = calloc(1, sizeof *line);
    if (line == NULL) stop(CANNOT_RUN, "out of memory");
    line->exercise = exercise;
    line->caches = caches;
    char *text = NULL;
    size_t size = 0;
    for (ssize_t length; (length = getline(&text, &size, in)) > 0;) {
        line->number++;
        if (strlen(text) != (size_t)length) stop(CANNOT_RUN, "the exercise is not plain text: save it as UTF-8");
        char *rest = text;
        for (char *part; (part = strtok_r(rest, "\r\n", &rest)) != NULL;) take_line(line, part);
    }
    if (exercise->step_count == 0) stop(CANNOT_RUN, "the exercise has no steps; one looks like 'C0 R A10C'");
    free(text);
    free(line);
}
