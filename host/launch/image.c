#include "launch/image.h"

#include "base/error.h"

/* Orders and types of OpenCL 2.0 and later, which the headers hide from a 1.2 program. */
enum {
    ORDER_DEPTH = 0x10BD,
    ORDER_SRGB = 0x10BF,
    ORDER_SRGBX = 0x10C0,
    ORDER_SRGBA = 0x10C1,
    ORDER_SBGRA = 0x10C2,
    ORDER_ABGR = 0x10C3,
    TYPE_UNORM_INT24 = 0x10DF,
    TYPE_UNORM_INT_101010_2 = 0x10E0,
};

typedef struct {
    const char *name;
    cl_channel_order value;
    unsigned channels;
} Order;

typedef struct {
    const char *name, *stored; /* the scalar that holds a channel, or a whole packed pixel */
    cl_channel_type value;
    enum { EXACT, ROUNDED, PACKED } kind;
} ChannelType;

/* In both tables, the first row that fits a pixel is its default. */
static const Order orders[] = {
    {"r", CL_R, 1},
    {"rg", CL_RG, 2},
    {"rgb", CL_RGB, 3},
    {"rgba", CL_RGBA, 4},
    {"a", CL_A, 1},
    {"intensity", CL_INTENSITY, 1},
    {"luminance", CL_LUMINANCE, 1},
    {"depth", ORDER_DEPTH, 1},
    {"ra", CL_RA, 2},
    {"rx", CL_Rx, 2},
    {"rgx", CL_RGx, 3},
    {"srgb", ORDER_SRGB, 3},
    {"rgbx", CL_RGBx, 4},
    {"bgra", CL_BGRA, 4},
    {"argb", CL_ARGB, 4},
    {"abgr", ORDER_ABGR, 4},
    {"srgbx", ORDER_SRGBX, 4},
    {"srgba", ORDER_SRGBA, 4},
    {"sbgra", ORDER_SBGRA, 4},
};

static const ChannelType channel_types[] = {
    {"signed_int8", "char", CL_SIGNED_INT8, EXACT},
    {"signed_int16", "short", CL_SIGNED_INT16, EXACT},
    {"signed_int32", "int", CL_SIGNED_INT32, EXACT},
    {"unsigned_int8", "uchar", CL_UNSIGNED_INT8, EXACT},
    {"unsigned_int16", "ushort", CL_UNSIGNED_INT16, EXACT},
    {"unsigned_int32", "uint", CL_UNSIGNED_INT32, EXACT},
    {"half_float", "half", CL_HALF_FLOAT, EXACT},
    {"float", "float", CL_FLOAT, EXACT},
    {"snorm_int8", "char", CL_SNORM_INT8, ROUNDED},
    {"snorm_int16", "short", CL_SNORM_INT16, ROUNDED},
    {"unorm_int8", "uchar", CL_UNORM_INT8, ROUNDED},
    {"unorm_int16", "ushort", CL_UNORM_INT16, ROUNDED},
    {"unorm_int24", "uint", TYPE_UNORM_INT24, ROUNDED},
    {"unorm_short_565", "ushort", CL_UNORM_SHORT_565, PACKED},
    {"unorm_short_555", "ushort", CL_UNORM_SHORT_555, PACKED},
    {"unorm_int_101010", "uint", CL_UNORM_INT_101010, PACKED},
    {"unorm_int_101010_2", "uint", TYPE_UNORM_INT_101010_2, PACKED},
};

static const Order *order_of(const cl_image_format *format)
{
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++)
        if (orders[i].value == format->image_channel_order)
            return &orders[i];
    return NULL;
}

static const ChannelType *channel_type_of(const cl_image_format *format)
{
    for (size_t i = 0; i < G_N_ELEMENTS(channel_types); i++)
        if (channel_types[i].value == format->image_channel_data_type)
            return &channel_types[i];
    return NULL;
}

bool image_format_take_word(cl_image_format *format, const char *word)
{
    const char *name = g_ascii_strncasecmp(word, "CL_", 3) == 0 ? word + 3 : word;
    for (size_t i = 0; i < G_N_ELEMENTS(orders) && !format->image_channel_order; i++) {
        if (g_ascii_strcasecmp(name, orders[i].name) == 0) {
            format->image_channel_order = orders[i].value;
            return true;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(channel_types) && !format->image_channel_data_type; i++) {
        if (g_ascii_strcasecmp(name, channel_types[i].name) == 0) {
            format->image_channel_data_type = channel_types[i].value;
            return true;
        }
    }
    return false;
}

const ScalarType *image_format_pixel(const cl_image_format *format, unsigned *lanes)
{
    const Order *order = order_of(format);
    const ChannelType *channel = channel_type_of(format);
    if (!order || !channel)
        return NULL;
    const ScalarType *type = type_parse(channel->stored, lanes);
    *lanes = channel->kind == PACKED ? 1 : order->channels;
    return type;
}

bool image_format_finish(cl_image_format *format, const ScalarType *type, unsigned lanes,
                         GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(channel_types) && !format->image_channel_data_type; i++)
        if (g_str_equal(channel_types[i].stored, type->name))
            format->image_channel_data_type = channel_types[i].value;
    const ChannelType *channel = channel_type_of(format);
    const bool packed = channel && channel->kind == PACKED;
    const unsigned channels = !packed ? lanes : channel->value == TYPE_UNORM_INT_101010_2 ? 4 : 3;
    for (size_t i = 0; i < G_N_ELEMENTS(orders) && !format->image_channel_order; i++)
        if (orders[i].channels == channels)
            format->image_channel_order = orders[i].value;

    unsigned stored_lanes = 0;
    const ScalarType *stored = image_format_pixel(format, &stored_lanes);
    if (!stored)
        return fail(error, ERROR_INPUT, "a pixel has 1 to 4 channels of at most 32 bits");
    g_autofree char *words = image_format_words(format);
    g_autofree char *expected = type_name(stored, stored_lanes);
    return (stored == type && stored_lanes == lanes) ||
           fail(error, ERROR_INPUT, "a pixel of the format '%s' is stored as a %s", words,
                expected);
}

char *image_format_words(const cl_image_format *format)
{
    const Order *order = order_of(format);
    const ChannelType *channel = channel_type_of(format);
    g_assert(order && channel);
    return g_strjoin(" ", order->name, channel->name, NULL);
}

bool image_format_rounds(const cl_image_format *format)
{
    const ChannelType *channel = channel_type_of(format);
    return channel && channel->kind == ROUNDED;
}

cl_image_desc image_description(const Image *image)
{
    static const cl_mem_object_type types[][3] = {
        [IMAGE_PLAIN] = {CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE3D},
        [IMAGE_ARRAY] = {0, CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY},
        [IMAGE_BUFFER] = {CL_MEM_OBJECT_IMAGE1D_BUFFER},
    };
    const unsigned last = image->dimensions - 1;
    const bool layered = image->layout == IMAGE_ARRAY;
    return (cl_image_desc){.image_type = types[image->layout][last],
                           .image_width = image->extent[0],
                           .image_height = layered && last == 1 ? 1 : image->extent[1],
                           .image_depth = layered ? 1 : image->extent[2],
                           .image_array_size = layered ? image->extent[last] : 0};
}

char *image_type_name(const Image *image)
{
    static const char *const layouts[] = {"", "_array", "_buffer"};
    return g_strdup_printf("image%ud%s%s_t", image->dimensions - (image->layout == IMAGE_ARRAY),
                           layouts[image->layout],
                           image->format.image_channel_order == ORDER_DEPTH ? "_depth" : "");
}
