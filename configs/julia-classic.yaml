lab: julia
title: Julia set at the classic size
params: {n: 8192, c_re: -0.8350, c_im: -0.2321, max_iter: 128}
timing: {max_seconds: 8}
