# This c gives the set an interior. The kernel then takes as long as the copy, and overlapping them pays.
lab: julia
title: A Julia set with an interior
variants: [openmp, acc, acc_update, acc_pinned, acc_async, cuda]
params: {n: 4096, c_re: -0.5, c_im: 0.5, max_iter: 1024, blocks: 8}
