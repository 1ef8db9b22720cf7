lab: jacobi
params: {n: 1024, steps: 50}
