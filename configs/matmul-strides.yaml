# Rows of 1024 floats lie 4096 bytes apart, so a column falls in few of a cache's sets.
lab: matmul
title: Matrix product around a power of two
variants: [serial, reordered]
params: {size: [1000, 1023, 1024, 1025, 1040]}
timing: {max_seconds: 1}
