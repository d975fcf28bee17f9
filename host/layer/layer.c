#include "layer/layer.h"

#include <string.h>

#include "layer/record.h"
#include "layer/system.h"

#define EXPORT __attribute__((visibility("default")))

enum { ENTRIES = sizeof(cl_icd_dispatch) / sizeof(void *) };

cl_icd_dispatch next;

EXPORT cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                             size_t *param_value_size_ret)
{
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

/* The loader fills the table's empty entries. A second loader in the process shares the first's
 * functions, which serve any driver's objects. */
EXPORT cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                          cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch table;
    const cl_uint entries = num_entries < ENTRIES ? num_entries : ENTRIES;
    if (!ledger && record_attach()) {
        memcpy(&next, target_dispatch, entries * sizeof(void *));
        system_pin_library((const void *)next.clGetPlatformIDs);
        hook_programs(&table);
        hook_memory(&table);
        hook_kernels(&table);
        hook_queues(&table);
        hook_events(&table);
        hook_timing(&table);
        hook_launches(&table);
        hook_extensions(&table);
    }
    *num_entries_ret = entries;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}

/* Newer Khronos loaders call this one instead. NOLINTNEXTLINE(misc-use-internal-linkage) */
EXPORT cl_int clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch *target,
                                        cl_uint *entries_ret, const cl_icd_dispatch **table_ret,
                                        const cl_properties *properties);
cl_int clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch *target,
                                 cl_uint *entries_ret, const cl_icd_dispatch **table_ret,
                                 const cl_properties *)
{
    return clInitLayer(entries, target, entries_ret, table_ret);
}
