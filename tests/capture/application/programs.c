/* Scenes with each way to make a program. */
#include <CL/cl_ext.h>
#include <sys/stat.h>
#include <unistd.h>

#include "application.h"

static void run_add(cl_program program)
{
    cl_mem out = ramp(COUNT, 0, 0);
    launch(make_add(program, ramp(COUNT, 1, 0), out, 2), COUNT, 0);
    show(out);
}

static void save(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        abort();
    fwrite(bytes, 1, size, file);
    fclose(file);
}

/* The headers exist only while the program is built. */
static void headers(void)
{
    static const char *const files[][2] = {
        {"my headers/lib/outer.h",
         "#include \"inner.h\"\n#include <found.h>\n#include \"../../up.h\"\n"},
        {"my headers/lib/inner.h", "#pragma once\n#define INNER 1\n"},
        {"my headers/found.h", "#define FOUND 2\n"},
        {"up.h", "#define UP 3\n"},
        {"absolute.h", "#define ABSOLUTE 4\n"},
        {"my headers/computed.h", "#define COMPUTED 6\n"},
    };
    enum { FILES = sizeof files / sizeof *files };
    mkdir("my headers", 0700);
    mkdir("my headers/lib", 0700);
    for (size_t i = 0; i < FILES; i++)
        save(files[i][0], files[i][1], strlen(files[i][1]));
    char folder[2048], source[4096], options[4096];
    must(!getcwd(folder, sizeof folder) || symlink("my headers", "link"));
    snprintf(
        source, sizeof source,
        "/* a\n comment */ #include /* too */ \"lib/outer.h\"\n#include /* moved */ "
        "\"%s/absolute.h\"\n"
        "#if !__has_include(<found.h>) || !__has_include ( \"up.h\" ) || __has_include(\"no.h\")\n"
        "#error\n#endif\n"
        "#define QUOTE(x) #x\n#define PATH(x) QUOTE(x)\n#define LAST "
        "PATH(FOLDER/computed.h)\n#include LAST\n"
        "kernel void add(global const float *in, global float *out, float amount)\n"
        "{ out[get_global_id(0)] = amount * GIVEN + INNER + FOUND + UP + ABSOLUTE + COMPUTED; }\n"
        "kernel void hand(int by_chance) {}\n",
        folder);
    snprintf(options, sizeof options, "-I %s/link  -D GIVEN=5 -DFOLDER=link", folder);
    cl_program program = build(source, options);
    for (size_t i = 0; i < FILES; i++)
        unlink(files[i][0]);
    unlink("link");
    run_add(program);
}

/* In pieces, with comments like a probe's header, CRLF, a byte that is not UTF-8 and a terminator
 * that is counted. */
static void odd_text(void)
{
    const char *pieces[] = {"/*! about: no probe !*/ /*! plain: x */ /* caf\xe9 */\r\nkernel void "
                            "add(global const float *in, global float *out,",
                            " float amount)\r\n{ out[get_global_id(0)] = amount; }"};
    cl_program program = clCreateProgramWithSource(context, 2, pieces,
                                                   (size_t[]){0, strlen(pieces[1]) + 1}, &status);
    must(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    run_add(program);
}

static void link_with(const char *second_unit, const char *linking)
{
    cl_program header = from_source("float scaled(float x);\n");
    cl_program units[] = {
        from_source("#include \"scale.h\"\nfloat scaled(float x) { return x * K; }\n"),
        from_source("#include \"scale.h\"\n"
                    "kernel void add(global const float *in, global float *out, float amount)\n"
                    "{ out[get_global_id(0)] = scaled(in[get_global_id(0)]) + amount * K; }\n")};
    for (int i = 0; i < 2; i++)
        must(clCompileProgram(units[i], 0, NULL, i ? second_unit : "-D K=7", 1, &header,
                              (const char *[]){"scale.h"}, NULL, NULL));
    cl_program program = clLinkProgram(context, 0, NULL, linking, 2, units, NULL, NULL, &status);
    if (*linking)
        program = clLinkProgram(context, 0, NULL, "", 1, &program, NULL, NULL, &status);
    must(status);
    run_add(program);
}

static void linked(void)
{
    link_with("-DK=3", "");
}

static void unit_options(void)
{
    link_with("-DK=3 -cl-single-precision-constant", "");
}

static void link_options(void)
{
    link_with("-DK=3", "-create-library -enable-link-options -cl-denorms-are-zero");
}

static void rival_headers(void)
{
    mkdir("other", 0700);
    save("n.h", "1", 1);
    save("other/n.h", "2", 1);
    run_add(build("kernel void add(global const float *in, global float *out, float amount)\n"
                  "{ out[get_global_id(0)] =\n#include \"n.h\"\n; }\n",
                  "-I other"));
}

static cl_program load_cached(void)
{
    static unsigned char binary[1 << 22];
    FILE *file = fopen("cache.bin", "rb");
    if (!file)
        return NULL;
    const size_t size = fread(binary, 1, sizeof binary, file);
    fclose(file);
    cl_program program = clCreateProgramWithBinary(context, 1, &device, &size,
                                                   (const unsigned char *[]){binary}, NULL, NULL);
    if (program)
        must(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    return program;
}

/* Runs what cache.bin holds. Where that fails it compiles, and fills the cache first. */
static void cached(void)
{
    cl_program program = load_cached();
    if (!program) {
        cl_program fresh = build(ADD_SOURCE, "");
        size_t size = 0;
        must(clGetProgramInfo(fresh, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        unsigned char *binary = malloc(size);
        must(clGetProgramInfo(fresh, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
        save("cache.bin", binary, size);
        free(binary);
        program = load_cached();
    }
    run_add(program);
}

static void odd_options(void)
{
    run_add(build(ADD_SOURCE, "-DCOMMENT=/*!*/"));
}

static void device_options(void)
{
    cl_device_id both[2];
    must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, both, NULL));
    context = clCreateContext(NULL, 2, both, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, both[0], 0, NULL);
    cl_program program = from_source(ADD_SOURCE);
    must(clBuildProgram(program, 1, &both[1], "-DTILE=8", NULL, NULL));
    must(clBuildProgram(program, 1, &both[0], "-DTILE=16", NULL, NULL));
    run_add(program);
}

static void device_queue(void)
{
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                              CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
                                                  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                              0};
    clCreateCommandQueueWithProperties(context, device, properties, &status);
    must(status);
    run_add(build("kernel void add(global const float *in, global float *out, float amount)\n"
                  "{ enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL,\n"
                  "                 ndrange_1D(1), ^{ *out = amount; }); }\n",
                  "-cl-std=CL2.0"));
}

/* A pointer takes the place of a buffer, which is then freed. */
static void unified_memory(void)
{
    const clHostMemAllocINTEL_fn allocate =
        (clHostMemAllocINTEL_fn)clGetExtensionFunctionAddressForPlatform(platform,
                                                                         "clHostMemAllocINTEL");
    const clSetKernelArgMemPointerINTEL_fn set =
        (clSetKernelArgMemPointerINTEL_fn)clGetExtensionFunctionAddressForPlatform(
            platform, "clSetKernelArgMemPointerINTEL");
    cl_mem in = ramp(COUNT, 1, 0), out = ramp(COUNT, 0, 0);
    cl_kernel kernel = make_add(build(ADD_SOURCE, ""), in, out, 2);
    must(set(
        kernel, 0,
        memset(allocate(context, NULL, COUNT * sizeof(float), 0, NULL), 0, COUNT * sizeof(float))));
    must(clReleaseMemObject(in));
    launch(kernel, COUNT, 0);
    show(out);
}

/* PoCL 3.1 has no halves, and libclang has. */
static void chosen_real(void)
{
    run_add(build("#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                  "typedef half real;\n#else\ntypedef float real;\n#endif\n"
                  "kernel void add(global const real *in, global real *out, float amount)\n"
                  "{ out[get_global_id(0)] = in[get_global_id(0)] + amount; }\n",
                  ""));
}

static void command_buffer(void)
{
    const clCreateCommandBufferKHR_fn create =
        (clCreateCommandBufferKHR_fn)clGetExtensionFunctionAddressForPlatform(
            platform, "clCreateCommandBufferKHR");
    const clCommandNDRangeKernelKHR_fn record =
        (clCommandNDRangeKernelKHR_fn)clGetExtensionFunctionAddressForPlatform(
            platform, "clCommandNDRangeKernelKHR");
    cl_mem buffer = ramp(COUNT, 0, 0);
    must(record(create(1, &queue, NULL, NULL), NULL, NULL,
                make_add(build(ADD_SOURCE, ""), buffer, buffer, 1), 1, NULL, &(size_t){COUNT}, NULL,
                0, NULL, NULL, NULL));
}

const Scene program_scenes[] = {
    {"command-buffer", command_buffer},
    {"device-options", device_options},
    {"device-queue", device_queue},
    {"unified-memory", unified_memory},
    {"chosen-real", chosen_real},
    {"headers", headers},
    {"odd-text", odd_text},
    {"linked", linked},
    {"unit-options", unit_options},
    {"link-options", link_options},
    {"rival-headers", rival_headers},
    {"cached", cached},
    {"odd-options", odd_options},
    {NULL, NULL},
};
