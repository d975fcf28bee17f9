#include "layer/programs.h"

#include <stdlib.h>
#include <string.h>

#include "layer/headers.h"
#include "layer/objects.h"
#include "layer/option_words.h"
#include "layer/record.h"

/* Never removed: an application can get a program back from a kernel after releasing it. */
typedef struct {
    Span source;
    ProgramRecord record;
    uint64_t devices; /* a hash of those that its last build named; 0 before the first */
} Program;

typedef void(CL_CALLBACK *Notify)(cl_program, void *);

static const ProgramRecord NO_ROOM = {.gap = GAP_LEDGER_FULL};

ProgramRecord program_record(cl_program handle)
{
    const Program *program = object_find(handle, OBJECT_PROGRAM);
    return program ? program->record : (ProgramRecord){.gap = GAP_BINARY};
}

static cl_program remember(cl_program handle, Span source, ProgramRecord record)
{
    Program *program = object_add(handle, OBJECT_PROGRAM, sizeof *program);
    if (program)
        *program = (Program){source, record, 0};
    return handle;
}

static ProgramRecord without_source(Gap gap, const void *bytes, size_t size)
{
    const uint64_t hash = record_hash(bytes, size);
    return (ProgramRecord){record_bytes(&hash, sizeof hash), gap};
}

static ProgramRecord from_files(FileList *list)
{
    const Span files = list && !list->full
                           ? record_bytes(list->files, list->count * sizeof *list->files)
                           : (Span){};
    const Gap gap = list && list->ambiguous ? GAP_AMBIGUOUS_HEADER : GAP_NONE;
    free(list);
    return files.at ? (ProgramRecord){files, gap} : NO_ROOM;
}

/* Some applications count the terminator in a string's length. */
static size_t piece_length(const char **strings, const size_t *lengths, cl_uint i)
{
    return lengths && lengths[i] ? strnlen(strings[i], lengths[i]) : strlen(strings[i]);
}

static cl_program create_with_source(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *status)
{
    cl_program handle = next.clCreateProgramWithSource(context, count, strings, lengths, status);
    if (!handle)
        return NULL;
    size_t size = 0;
    for (cl_uint i = 0; i < count; i++)
        size += piece_length(strings, lengths, i);
    char *text = malloc(size + 1), *end = text;
    for (cl_uint i = 0; text && i < count; i++) {
        const size_t length = piece_length(strings, lengths, i);
        memcpy(end, strings[i], length);
        end += length;
    }
    const Span source = text ? record_bytes(text, size) : (Span){};
    free(text);
    return remember(handle, source, NO_ROOM);
}

static cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *status)
{
    if (!count || !lengths || !binaries || !binaries[0])
        return next.clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses,
                                              status);
    bool added = false;
    const BinaryRecord *known =
        RECORD_ROW(ledger->binaries, record_hash(binaries[0], lengths[0]), FIND, &added);
    if (!known && ledger->settings.refuse_binaries) {
        for (cl_uint i = 0; statuses && i < count; i++)
            statuses[i] = CL_INVALID_BINARY;
        if (status)
            *status = CL_INVALID_BINARY;
        return NULL;
    }
    return remember(next.clCreateProgramWithBinary(context, count, devices, lengths, binaries,
                                                   statuses, status),
                    (Span){},
                    known ? known->program : without_source(GAP_BINARY, binaries[0], lengths[0]));
}

static cl_program create_with_il(cl_context context, const void *il, size_t size, cl_int *status)
{
    cl_program handle = next.clCreateProgramWithIL(context, il, size, status);
    return handle ? remember(handle, (Span){}, without_source(GAP_IL, il, size)) : NULL;
}

static cl_program create_built_in(cl_context context, cl_uint count, const cl_device_id *devices,
                                  const char *names, cl_int *status)
{
    return remember(next.clCreateProgramWithBuiltInKernels(context, count, devices, names, status),
                    (Span){}, (ProgramRecord){.gap = GAP_BUILT_IN});
}

/* Before the driver's turn, since its callback may launch a kernel. A build that names only some
 * devices leaves the others with their earlier options. */
static void note_build(Program *program, cl_uint count, const cl_device_id *devices,
                       const char *options, GivenHeaders given)
{
    if (!program || !program->source.at)
        return;
    FileList *list = calloc(1, sizeof *list);
    if (list)
        headers_collect(list, program->source, options ? options : "", given);
    ProgramRecord record = from_files(list);
    const uint64_t named = record_hash(devices, devices ? count * sizeof(cl_device_id) : 0);
    const bool differs = program->devices && program->devices != named &&
                         program->record.files.at != record.files.at;
    if (devices && (differs || program->record.gap == GAP_DEVICE_OPTIONS))
        record.gap = GAP_DEVICE_OPTIONS;
    *program = (Program){program->source, record, named};
}

static cl_int build(cl_program handle, cl_uint count, const cl_device_id *devices,
                    const char *options, Notify notify, void *data)
{
    Program *program = object_find(handle, OBJECT_PROGRAM);
    const Program earlier = program ? *program : (Program){};
    note_build(program, count, devices, options, (GivenHeaders){});
    const cl_int status = next.clBuildProgram(handle, count, devices, options, notify, data);
    if (program && status == CL_INVALID_OPERATION) /* one that has kernels is not built again */
        *program = earlier;
    return status;
}

static cl_int compile(cl_program handle, cl_uint count, const cl_device_id *devices,
                      const char *options, cl_uint header_count, const cl_program *headers,
                      const char **names, Notify notify, void *data)
{
    Span *texts = headers && names ? calloc(header_count + 1, sizeof *texts) : NULL;
    for (cl_uint i = 0; texts && i < header_count; i++) {
        const Program *header = object_find(headers[i], OBJECT_PROGRAM);
        texts[i] = header ? header->source : (Span){};
    }
    note_build(object_find(handle, OBJECT_PROGRAM), count, devices, options,
               (GivenHeaders){texts ? header_count : 0, names, texts});
    free(texts);
    return next.clCompileProgram(handle, count, devices, options, header_count, headers, names,
                                 notify, data);
}

static bool has_option(const char *options, OptionWord wanted)
{
    const ptrdiff_t length = wanted.end - wanted.start;
    for (OptionWord word = {.end = options}; option_word_next(&word);)
        if (word.end - word.start == length &&
            memcmp(word.start, wanted.start, (size_t)length) == 0)
            return true;
    return false;
}

/* Whether `all` has each option of `some` that bears on the code, other than -D and -I. */
static bool has_options(const char *all, const char *some)
{
    static const char IDLE[] =
        "-create-library -enable-link-options -cl-kernel-arg-info -w -Werror";
    for (OptionWord word = {.end = some}; option_word_next(&word);)
        if (!word.letter && !has_option(IDLE, word) && !has_option(all, word))
            return false;
    return true;
}

/* A probe has one set of options for all its units, and none for linking. */
static bool options_agree(const FileList *list, const char *linking)
{
    for (size_t i = 0; i < list->count; i++) {
        const char *first = record_at(list->files[0].name), *own = record_at(list->files[i].name);
        if (list->files[i].includer < 0 &&
            !(has_options(own, first) && has_options(first, own) && has_options(own, linking)))
            return false;
    }
    return true;
}

static ProgramRecord join(cl_uint count, const cl_program *inputs, const char *options)
{
    FileList *list = calloc(1, sizeof *list);
    for (cl_uint i = 0; list && inputs && i < count; i++) {
        const ProgramRecord input = program_record(inputs[i]);
        if (input.gap) {
            free(list);
            return input;
        }
        const FileRecord *files = record_at(input.files);
        const size_t added = input.files.size / sizeof *files, first = list->count;
        list->full |= first + added > FILES_LIMIT;
        for (size_t j = 0; !list->full && j < added; j++) {
            list->files[list->count] = files[j];
            list->files[list->count++].includer += files[j].includer < 0 ? 0 : (int32_t)first;
        }
    }
    const bool agree = !list || options_agree(list, options ? options : "");
    const ProgramRecord record = from_files(list);
    return agree ? record : (ProgramRecord){record.files, GAP_UNIT_OPTIONS};
}

typedef struct {
    ProgramRecord record;
    Notify notify;
    void *data;
} Linking;

static void CL_CALLBACK on_linked(cl_program handle, void *data)
{
    const Linking linking = *(Linking *)data;
    free(data);
    linking.notify(remember(handle, (Span){}, linking.record), linking.data);
}

/* A callback can get the program before the call returns it. */
static cl_program link_programs(cl_context context, cl_uint device_count,
                                const cl_device_id *devices, const char *options, cl_uint count,
                                const cl_program *inputs, Notify notify, void *data, cl_int *status)
{
    const ProgramRecord record = join(count, inputs, options);
    Linking *linking = notify ? malloc(sizeof *linking) : NULL;
    if (!linking)
        return remember(next.clLinkProgram(context, device_count, devices, options, count, inputs,
                                           notify, data, status),
                        (Span){}, record);
    *linking = (Linking){record, notify, data};
    return next.clLinkProgram(context, device_count, devices, options, count, inputs, on_linked,
                              linking, status);
}

/* A binary that the application takes out now may come back, in this process or another. */
static void note_binaries(cl_program handle, unsigned char *const *binaries, size_t count)
{
    const ProgramRecord record = program_record(handle);
    size_t *sizes = record.gap ? NULL : calloc(count + 1, sizeof *sizes);
    if (sizes)
        next.clGetProgramInfo(handle, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes, NULL);
    for (size_t i = 0; sizes && i < count; i++) {
        if (!sizes[i] || !binaries[i])
            continue;
        bool added = false;
        BinaryRecord *binary =
            RECORD_ROW(ledger->binaries, record_hash(binaries[i], sizes[i]), FIND_OR_ADD, &added);
        if (added)
            binary->program = record;
    }
    free(sizes);
}

static cl_int get_info(cl_program handle, cl_program_info name, size_t size, void *value,
                       size_t *size_ret)
{
    const cl_int status = next.clGetProgramInfo(handle, name, size, value, size_ret);
    if (status == CL_SUCCESS && name == CL_PROGRAM_BINARIES && value)
        note_binaries(handle, value, size / sizeof(unsigned char *));
    return status;
}

void hook_programs(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_with_source;
    table->clCreateProgramWithBinary = create_with_binary;
    table->clCreateProgramWithIL = create_with_il;
    table->clCreateProgramWithBuiltInKernels = create_built_in;
    table->clBuildProgram = build;
    table->clCompileProgram = compile;
    table->clLinkProgram = link_programs;
    table->clGetProgramInfo = get_info;
}
