#include "opencl/platforms.h"

#include <CL/cl_ext.h>
#include <string.h>

#include "base/text.h"
#include "opencl/status.h"
#include "os/library.h"
#include "os/system.h"

enum { ID_LIMIT = 256, NAME_LIMIT = 64 << 10 };

static GArray *id_array(const void *ids, cl_uint count)
{
    GArray *array = g_array_new(FALSE, FALSE, sizeof(void *));
    return g_array_append_vals(array, ids, MIN(count, ID_LIMIT));
}

GArray *platform_ids(GError **error)
{
    cl_platform_id ids[ID_LIMIT];
    cl_uint count = 0;
    cl_int status = clGetPlatformIDs(0, NULL, &count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR)
        return id_array(ids, 0);
    if (status == CL_SUCCESS && count > 0)
        status = clGetPlatformIDs(MIN(count, ID_LIMIT), ids, NULL);
    return cl_succeeded(status, "clGetPlatformIDs", error) ? id_array(ids, count) : NULL;
}

GArray *platform_device_ids(cl_platform_id platform, GError **error)
{
    cl_device_id ids[ID_LIMIT];
    cl_uint count = 0;
    const cl_int status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, ID_LIMIT, ids, &count);
    if (status == CL_DEVICE_NOT_FOUND)
        return id_array(ids, 0);
    return cl_succeeded(status, "clGetDeviceIDs", error) ? id_array(ids, count) : NULL;
}

/* By cl_khr_icd a platform begins with a pointer to the driver's table of functions, whose second
 * entry is its clGetPlatformInfo. */
char *platform_library(cl_platform_id platform)
{
    g_autofree char *extensions = platform_text(platform, CL_PLATFORM_EXTENSIONS);
    const void *const *const *functions = (const void *)platform;
    return strstr(extensions, "cl_khr_icd") && *functions ? os_library_of((*functions)[1])
                                                          : g_strdup("");
}

static char *tidy(cl_int status, const char *text)
{
    return g_strstrip(g_utf8_make_valid(status == CL_SUCCESS ? text : "", -1));
}

char *platform_text(cl_platform_id platform, cl_platform_info query)
{
    g_autofree char *text = g_malloc0(NAME_LIMIT + 1);
    return tidy(clGetPlatformInfo(platform, query, NAME_LIMIT, text, NULL), text);
}

char *device_text(cl_device_id device, cl_device_info query)
{
    g_autofree char *text = g_malloc0(NAME_LIMIT + 1);
    return tidy(clGetDeviceInfo(device, query, NAME_LIMIT, text, NULL), text);
}

gint64 device_number(cl_device_id device, cl_device_info query, size_t size, gint64 fallback)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value = {.wide = 0};
    if (clGetDeviceInfo(device, query, size, &value, NULL) != CL_SUCCESS)
        return fallback;
    return size == sizeof(cl_uint) ? value.narrow : (gint64)MIN(value.wide, (cl_ulong)G_MAXINT64);
}

bool device_is_simulated(cl_device_id device)
{
    const gint64 both = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
    return (device_number(device, CL_DEVICE_TYPE, sizeof(cl_device_type), 0) & both) == both;
}

DeviceType device_type(cl_device_id device)
{
    /* A simulator runs on the host's cores. */
    const gint64 bits = device_number(device, CL_DEVICE_TYPE, sizeof(cl_device_type), 0);
    return bits & CL_DEVICE_TYPE_CPU   ? DEVICE_CPU
           : bits & CL_DEVICE_TYPE_GPU ? DEVICE_GPU
                                       : DEVICE_OTHER;
}

/* The platform names the compiler's maker; the device's vendor is only the chip's. */
static char *compiler_vendor(cl_platform_id platform)
{
    static const struct {
        const char *word, *vendor;
    } makers[] = {
        {"-pocl-", "pocl"},         {"-portable-computing-language-", "pocl"},
        {"-mesa-", "mesa"},         {"-rusticl-", "mesa"},
        {"-oclgrind-", "oclgrind"}, {"-clvk-", "clvk"},
        {"-nvidia-", "nvidia"},     {"-intel-", "intel"},
        {"-amd-", "amd"},           {"-advanced-micro-devices-", "amd"},
        {"-apple-", "apple"},       {"-arm-", "arm"},
        {"-qualcomm-", "qualcomm"},
    };
    g_autofree char *name = platform_text(platform, CL_PLATFORM_NAME);
    g_autofree char *vendor = platform_text(platform, CL_PLATFORM_VENDOR);
    g_autofree char *name_words = text_slug(name);
    g_autofree char *vendor_words = text_slug(vendor);
    g_autofree char *words = g_strdup_printf("-%s-%s-", name_words, vendor_words);
    for (size_t i = 0; i < G_N_ELEMENTS(makers); i++)
        if (strstr(words, makers[i].word))
            return g_strdup(makers[i].vendor);
    return g_strdup(*vendor ? vendor_words : name_words);
}

char *device_compiler_vendor(cl_device_id device)
{
    cl_platform_id platform = NULL;
    return clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), (void *)&platform,
                           NULL) == CL_SUCCESS
               ? compiler_vendor(platform)
               : g_strdup("");
}

/* ROCm's version stays the same across patch releases, and that of Intel's GPU driver leaves out
 * its compiler's. Each compiler is a library that is installed beside or above the driver. */
static char *driver_version(cl_platform_id platform, cl_device_id id, const Device *device)
{
    static const struct {
        const char *vendor, *library, *compiler;
    } compilers[] = {{"amd", "libamd_comgr.so.", "comgr"}, {"intel", "libigc.so.", "IGC"}};
    g_autofree char *own = device_text(id, CL_DRIVER_VERSION);
    for (size_t i = 0; i < G_N_ELEMENTS(compilers) && device->type == DEVICE_GPU; i++) {
        if (!g_str_equal(compilers[i].vendor, device->vendor))
            continue;
        g_autofree char *driver = platform_library(platform);
        g_autofree char *beside = g_path_get_dirname(driver), *above = g_path_get_dirname(beside);
        g_autofree char *version = library_version(
            compilers[i].library, (const char *const[]){beside, above, "/usr/local/lib", NULL});
        if (version)
            return g_strdup_printf("%s (%s %s)", own, compilers[i].compiler, version);
    }
    return g_steal_pointer(&own);
}

/* AMD's query has no PCI domain, so none is used: two drivers of one card must give one address. */
char *device_address(cl_device_id device)
{
    enum {
        PCI_BUS_INFO_KHR = 0x410f,
        UUID_KHR = 0x106a,
        TOPOLOGY_AMD = 0x4037,
        PCI_BUS_NV = 0x4008,
        PCI_SLOT_NV = 0x4009
    };
    enum { TOPOLOGY_BYTES = 24, TOPOLOGY_BUS = 21, UUID_BYTES = 16 };
    cl_uint pci[4]; /* the domain, the bus, the device and the function */
    guint8 bytes[TOPOLOGY_BYTES] = {};
    if (clGetDeviceInfo(device, PCI_BUS_INFO_KHR, sizeof pci, pci, NULL) == CL_SUCCESS)
        return g_strdup_printf("pci/%02x:%02x", pci[1], pci[2]);
    if (clGetDeviceInfo(device, TOPOLOGY_AMD, sizeof bytes, bytes, NULL) == CL_SUCCESS)
        return g_strdup_printf("pci/%02x:%02x", bytes[TOPOLOGY_BUS], bytes[TOPOLOGY_BUS + 1]);
    if (clGetDeviceInfo(device, PCI_BUS_NV, sizeof *pci, &pci[1], NULL) == CL_SUCCESS &&
        clGetDeviceInfo(device, PCI_SLOT_NV, sizeof *pci, &pci[2], NULL) == CL_SUCCESS)
        return g_strdup_printf("pci/%02x:%02x", pci[1], pci[2]);
    return clGetDeviceInfo(device, UUID_KHR, UUID_BYTES, bytes, NULL) == CL_SUCCESS
               ? g_base64_encode(bytes, UUID_BYTES)
               : NULL;
}

Device *device_describe(cl_platform_id platform, cl_device_id id)
{
    Device *device = device_new();
    text_take(&device->vendor, compiler_vendor(platform));
    text_take(&device->platform, platform_text(platform, CL_PLATFORM_NAME));
    text_take(&device->platform_version, platform_text(platform, CL_PLATFORM_VERSION));
    text_take(&device->name, device_text(id, CL_DEVICE_NAME));
    text_take(&device->board, device_text(id, CL_DEVICE_BOARD_NAME_AMD));
    text_take(&device->version, device_text(id, CL_DEVICE_VERSION));
    device->type = device_type(id);
    text_take(&device->driver, driver_version(platform, id, device));
    device->compute_units =
        device_number(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint), UNKNOWN);
    device->clock_mhz = device_number(id, CL_DEVICE_MAX_CLOCK_FREQUENCY, sizeof(cl_uint), UNKNOWN);
    device->memory_bytes = device_number(id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), UNKNOWN);
    return device;
}

char *driver_load_problem(const char *library)
{
    g_autoptr(GError) problem = NULL;
    void *handle = library_open(library, BIND_NOW, &problem);
    if (!handle)
        return g_utf8_make_valid(problem->message, -1);
    if (!library_symbol(handle, "clGetExtensionFunctionAddress"))
        return g_strdup("it is not an OpenCL driver: it lacks clGetExtensionFunctionAddress");
    return NULL;
}
