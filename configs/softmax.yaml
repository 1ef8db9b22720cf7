lab: softmax
params: {rows: 1024, columns: [64, 512, 4096]}
timing: {max_seconds: 0.5}
