"""PyOpenCL's generated kernels, for try-applications. Prints a checksum of each result."""
import zlib

import numpy
import pyopencl
import pyopencl.algorithm
import pyopencl.array

context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
random = numpy.random.default_rng(1)
x = pyopencl.array.to_device(queue, random.random(20000, dtype=numpy.float32))
keys = pyopencl.array.to_device(queue, random.integers(0, 256, 20000, dtype=numpy.int32))
x += x
sort = pyopencl.algorithm.RadixSort(context, "int *keys", key_expr="keys[i]", sort_arg_names=["keys"])
for result in (pyopencl.array.sum(x), pyopencl.array.cumsum(x), sort(keys, key_bits=8)[0][0]):
    print(zlib.crc32(result.get().tobytes()))
