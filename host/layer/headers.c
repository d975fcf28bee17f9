#include "layer/headers.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/directive.h"
#include "layer/option_words.h"
#include "layer/record.h"
#include "layer/system.h"

enum { PATH_SIZE = 4096, HEADER_LIMIT = 16 << 20, MACRO_DEPTH = 4 };

static const char WORD_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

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
        return (Span){};
    for (size_t i = 0; i < search->given.count; i++)
        if (strcmp(search->given.names[i], path) == 0)
            return search->given.texts[i];
    size_t size = 0;
    char *bytes = system_read(path, HEADER_LIMIT, &size);
    const Span text = bytes ? record_bytes(bytes, size) : (Span){};
    search->list->full |= bytes && !text.at;
    free(bytes);
    return text;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Drivers look beside the including file, among the given headers and in the -I folders. Most also
 * look in the working folder, some before the -I folders and some after. */
static Span find(Search *search, const char *includer, const char *name, char *path)
{
    Span text = {};
    if (includer && name[0] != '/')
        text = read_in(search, includer, folder_length(includer), name, path);
    if (text.at)
        return text;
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
    if (!text.at)
        return read_in(search, "", 0, name, path);
    size_t size = 0;
    char *rival = system_read(name, HEADER_LIMIT, &size);
    search->list->ambiguous |=
        rival && (size != text.size || memcmp(rival, record_at(text), size) != 0);
    free(rival);
    return text;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    return line + strspn(line, "\r\n");
}

/* The length of what a directive has before its line or a comment ends it. */
static size_t operand_length(const char *at)
{
    size_t length = 0;
    while (!strchr("\r\n", at[length]) && strncmp(at + length, "//", 2) != 0 &&
           strncmp(at + length, "/*", 2) != 0)
        length++;
    while (length > 0 && strchr(" \t", at[length - 1]))
        length--;
    return length;
}

typedef struct {
    const char *start;
    size_t length;
} Text;

/* A macro's one definition, in the options or in the files so far. With several it has none. */
static Text definition_of(const Search *search, Text name)
{
    Text found = {};
    size_t count = 0;
    for (OptionWord word = {.end = search->options}; option_word_next(&word);)
        if (word.letter == 'D' && strncmp(word.value, name.start, name.length) == 0 &&
            word.value[name.length] == '=')
            return (Text){word.value + name.length + 1,
                          (size_t)(word.end - word.value) - name.length - 1};
    for (size_t i = search->unit; i < search->list->count; i++) {
        for (const char *line = record_at(search->list->files[i].text); *line;
             line = next_line(line)) {
            const char *at = after_directive(line, "define");
            if (!at || strncmp(at, name.start, name.length) != 0 ||
                !strspn(at + name.length, " \t"))
                continue;
            at += name.length + strspn(at + name.length, " \t");
            count += at != found.start;
            found = (Text){at, operand_length(at)};
        }
    }
    return count == 1 ? found : (Text){};
}

/* Appends the path that a macro stands for. One with parameters is taken to quote its argument, as
 * in `#include QUOTE(FOLDER/name.h)`; if it does more, no such file will be found. */
static void expand(const Search *search, Text text, int depth, char *path)
{
    bool quoted = false;
    for (const char *at = text.start, *end; at < text.start + text.length; at = end) {
        const size_t word = strspn(at, WORD_CHARACTERS);
        const Text token = {at, word ? word : 1};
        end = at + token.length;
        quoted ^= *at == '"' || *at == '<' || *at == '>';
        const Text value =
            word && !quoted && depth < MACRO_DEPTH ? definition_of(search, token) : (Text){};
        const size_t used = strlen(path);
        if (value.start)
            expand(search, value, depth + 1, path);
        else if (!strchr(quoted ? "\"<" : "\">() \t", *at) && (quoted || *end != '('))
            snprintf(path + used, PATH_SIZE - used, "%.*s", (int)token.length, at);
    }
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

static void add(Search *search, FileRecord file, const char *path);

/* `at` is where the file at `path` names the header. */
static void add_header(Search *search, int32_t includer, const char *path, const char *at)
{
    const bool literal = *at == '"' || *at == '<';
    const Text operand = {at, literal ? 2 + strcspn(at + 1, "\">\r\n") : operand_length(at)};
    if (literal && !strspn(at + operand.length - 1, "\">"))
        return;
    char *name = calloc(2, PATH_SIZE); /* not on the stack, which may be a small one */
    search->list->full |= !name;
    if (!name)
        return;
    char *found = name + PATH_SIZE;
    expand(search, operand, 0, name);
    /* <name> is not looked for beside its includer while anything else has it. */
    Span text = *at == '<' ? find(search, NULL, name, found) : (Span){};
    text = text.at ? text : find(search, path, name, found);
    const FileRecord header = {text, record_bytes(at, operand.length), includer};
    if ((header.text.at || !literal) && !is_listed(search, &header))
        add(search, header, found);
    free(name);
}

static void add(Search *search, FileRecord file, const char *path)
{
    static const char ASKS[] = "__has_include";
    FileList *list = search->list;
    list->full |= list->count == FILES_LIMIT || !file.name.at;
    if (list->full)
        return;
    const int32_t index = (int32_t)list->count;
    list->files[list->count++] = file;
    const char *text = record_at(file.text);
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    /* A directive in a comment, or in a branch that is not taken, costs at most an unread file. */
    for (const char *line = text; *line; line = next_line(line)) {
        const char *at = after_directive(line, "include");
        if (at)
            add_header(search, index, path, at);
    }
    for (const char *at = text; (at = strstr(at, ASKS));) {
        at += strlen(ASKS);
        at += strspn(at, " \t(");
        if (strspn(at, "\"<"))
            add_header(search, index, path, at);
    }
}

void headers_collect(FileList *list, Span source, const char *options, GivenHeaders given)
{
    Search search = {list, list->count, options, given};
    add(&search, (FileRecord){source, record_text(options), -1}, NULL);
}
