lab: scan
title: Scan and compaction at the hardware's limit
variants: [cub, single_pass]
params: {n: 2^27}
timing: {max_seconds: 4}
