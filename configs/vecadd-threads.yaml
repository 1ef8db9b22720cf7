# More threads help only until the memory is the limit.
lab: vecadd
title: Vector add against the number of threads
variants: [serial, openmp]
params: {n: 2e7}
threads: [1, 2, 4, 8, 16]
