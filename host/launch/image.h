/* An image's sizes and the format of its pixels. */
#pragma once

#include <CL/cl.h>
#include <glib.h>

#include "launch/types.h"

typedef enum { IMAGE_PLAIN, IMAGE_ARRAY, IMAGE_BUFFER } ImageLayout;

typedef struct {
    cl_image_format format;
    ImageLayout layout;
    unsigned dimensions; /* an array's layers count as its last */
    size_t extent[3];    /* 1 beyond its dimensions */
} Image;

/* Takes the name of a channel order or type, with or without "CL_"; false for any other word. */
bool image_format_take_word(cl_image_format *format, const char *word);

/* Fills in the order and the type where they are 0, as a pixel of this type suggests, and checks
 * that the pixel is what the format stores. */
bool image_format_finish(cl_image_format *format, const ScalarType *type, unsigned lanes,
                         GError **error);

/* The other way round: the type of one stored pixel, or NULL for a format that is not known. */
const ScalarType *image_format_pixel(const cl_image_format *format, unsigned *lanes);

/* Such as "bgra unorm_int8", for a format that is known. */
char *image_format_words(const cl_image_format *format);

/* Whether each stored integer is a rounded real, as with unorm_int8. */
bool image_format_rounds(const cl_image_format *format);

/* What clCreateImage() takes, less the buffer that IMAGE_BUFFER needs. */
cl_image_desc image_description(const Image *image);

/* Its type in OpenCL C, such as "image2d_array_t". */
char *image_type_name(const Image *image);
