lab: softmax
variants: [serial, openmp, naive, rows, one_pass]
params: {rows: 1024, columns: [64, 512, 4096]}
timing: {max_seconds: 0.5}
