lab: matmul
title: Matrix product at the classic size
params: {size: 1024}
timeout: 120
