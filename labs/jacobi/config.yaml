lab: jacobi
variants: [serial, openmp, copies, openacc]
params: {n: [128, 256, 512], steps: 50}
timing: {max_seconds: 0.5}
