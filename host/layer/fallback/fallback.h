/* For loaders without layers, such as CUDA's. The dynamic linker asks audit.c about every library
 * that it looks for, and is given stand_in.c in place of such a loader. The stand-in opens the real
 * loader and puts the layer in front of it, as the loader would have. */
#pragma once

#define LAYER_LIBRARY "layer.so"
#define AUDIT_LIBRARY "audit.so"
#define STAND_IN_LIBRARY "stand-in.so"

/* Names that only audit.c can resolve. */
#define REAL_LOADER_ALIAS "clprobe-real-loader"
#define LAYER_ALIAS "clprobe-layer"
