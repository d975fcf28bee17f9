#include "layer/headers.h"

#include <stdio.h>
#include <stdlib.h>

#include "layer/option_words.h"
#include "layer/record.h"
#include "layer/system.h"

enum { PATH_SIZE = 4096, HEADER_LIMIT = 16 << 20 };

typedef struct {
    FileList *list;
    size_t unit;
    const char *options;
    GivenHeaders given;
} Search;

/* The text of `name` in the first `length` bytes of `folder`. Leaves the file's path in `path`. */
static Span read_in(Search *search, const char *folder, size_t length, const char *name, char *path)
{
    const char *slash = length && folder[length - 1] != '/' ? "/" : "";
    if (snprintf(path, PATH_SIZE, "%.*s%s%s", (int)length, folder, slash, name) >= PATH_SIZE)
        return (Span){0};
    for (size_t i = 0; i < search->given.count; i++)
        if (strcmp(search->given.names[i], path) == 0)
            return search->given.texts[i];
    size_t size = 0;
    char *bytes = system_read(path, HEADER_LIMIT, &size);
    const Span text = bytes ? record_bytes(bytes, size) : (Span){0};
    search->list->full |= bytes && !text.at;
    free(bytes);
    return text;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Drivers look beside the including file, among the given headers, in the -I folders, and most of
 * them in the working folder. */
static Span find(Search *search, const char *includer, const char *name, char *path)
{
    Span text = {0};
    if (includer && name[0] != '/')
        text = read_in(search, includer, folder_length(includer), name, path);
    bool direct = name[0] == '/';
    for (size_t i = 0; i < search->given.count; i++)
        direct |= strcmp(search->given.names[i], name) == 0;
    for (OptionWord word = {.end = search->options};
         !text.at && !direct && option_word_next(&word);) {
        const size_t length = (size_t)(word.end - word.value);
        const size_t quotes = length >= 2 && word.value[0] == '"';
        if (word.letter == 'I')
            text = read_in(search, word.value + quotes, length - 2 * quotes, name, path);
    }
    return text.at ? text : read_in(search, "", 0, name, path);
}

/* The value that the options give the macro at `at`, or `at` itself. */
static const char *expand_macro(const char *options, const char *at)
{
    const size_t length = strcspn(at, " \t\r\n/");
    for (OptionWord word = {.end = options}; option_word_next(&word);)
        if (word.letter == 'D' && strncmp(word.value, at, length) == 0 && word.value[length] == '=')
            return word.value + length + 1;
    return at;
}

/* Whether the line is an #include, and of what. One in a comment or in a branch that is not taken
 * counts too, and costs at most a file that nobody reads. */
static bool included_name(const char *options, const char *line, char *name)
{
    const char *at = line + strspn(line, " \t");
    if (*at != '#')
        return false;
    at += 1 + strspn(at + 1, " \t");
    if (strncmp(at, "include", strlen("include")) != 0)
        return false;
    at += strlen("include");
    at = expand_macro(options, at + strspn(at, " \t"));
    if (*at != '"' && *at != '<')
        return false;
    const size_t length = strcspn(at + 1, "\">\n");
    return length > 0 && snprintf(name, PATH_SIZE, "%.*s", (int)length, at + 1) < PATH_SIZE;
}

static bool same_file(const FileRecord *a, const FileRecord *b)
{
    return a->text.at == b->text.at && a->name.at == b->name.at;
}

/* Whether this header will be put in the same place as one that is listed already. */
static bool is_listed(const Search *search, const FileRecord *header)
{
    const FileRecord *files = search->list->files;
    for (size_t i = search->unit + 1; i < search->list->count; i++)
        if (same_file(&files[i], header) &&
            same_file(&files[files[i].includer], &files[header->includer]))
            return true;
    return false;
}

static void add(Search *search, FileRecord file, const char *path)
{
    FileList *list = search->list;
    char *name = malloc((size_t)2 * PATH_SIZE); /* not on the stack, which may be a small one */
    list->full |= !name || list->count == FILES_LIMIT || !file.name.at;
    if (list->full) {
        free(name);
        return;
    }
    char *found = name + PATH_SIZE;
    const int32_t index = (int32_t)list->count;
    list->files[list->count++] = file;
    const char *line = record_at(file.text);
    if (strncmp(line, "\xef\xbb\xbf", 3) == 0)
        line += 3;
    for (; *line; line += strcspn(line, "\r\n"), line += strspn(line, "\r\n")) {
        if (!included_name(search->options, line, name))
            continue;
        const FileRecord header = {find(search, path, name, found), record_text(name), index};
        if (header.text.at && !is_listed(search, &header))
            add(search, header, found);
    }
    free(name);
}

void headers_collect(FileList *list, Span source, const char *options, GivenHeaders given)
{
    Search search = {list, list->count, options, given};
    add(&search, (FileRecord){source, record_text(options), -1}, NULL);
}
