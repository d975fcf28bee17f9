/* Knows where each buffer, image and SVM allocation lies, so that overlaps can be seen. */
#pragma once

#include "layer/layer.h"
#include "layer/ledger.h"

typedef struct {
    cl_mem handle; /* NULL for shared virtual memory (SVM) */
    /* The allocation that it is part of. NULL for the host's memory: `start` is then an address. */
    const void *space;
    uint64_t start, size;
    ImageRecord image;
    bool pipe, host_may_read;
    bool interior; /* SVM that begins before `start`, where a kernel may reach too */
} Memory;

bool memory_overlaps(const Memory *a, const Memory *b);

/* From `pointer` to the end of the SVM allocation that holds it; false when none does. */
bool memory_of_svm(const void *pointer, Memory *memory);

/* Whether any aligned word of `bytes` points into an SVM allocation. */
bool memory_holds_svm_pointer(const void *bytes, size_t size);
