lab: jacobi
title: Jacobi's method at the hardware's limit
variants: [cuda, last_change]
params: {n: 4096, steps: 50}
timing: {max_seconds: 8}
