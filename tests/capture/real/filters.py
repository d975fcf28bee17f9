"""OpenCV's filters on a UMat, for try-applications. Prints a checksum of each result."""
import zlib

import cv2
import numpy

noise = numpy.random.default_rng(1).integers(0, 256, (240, 320), dtype=numpy.uint8)
image = cv2.GaussianBlur(cv2.UMat(noise), (5, 5), 1.5)
for result in (
    image,
    cv2.bilateralFilter(image, 5, 30, 3),
    cv2.medianBlur(image, 5),
    cv2.equalizeHist(image),
    cv2.Canny(image, 30, 90),
    cv2.matchTemplate(image, cv2.UMat(noise[:12, :12].copy()), cv2.TM_CCORR_NORMED),
):
    print(zlib.crc32(result.get().tobytes()))
