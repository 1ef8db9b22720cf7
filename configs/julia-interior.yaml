# This c gives the set an interior. The kernel then takes as long as the copy, and overlapping them pays.
lab: julia
title: A Julia set with an interior
variants: [openmp, acc, acc_update, acc_pinned, acc_async, cuda]
params: {n: 4096, c_re: -0.123, c_im: 0.745, max_iter: 2048, blocks: 8}
