# The yardstick is a device-to-device copy, which is the measured peak of the GPU's memory.
lab: softmax
title: Softmax at the hardware's limit
variants: [wide, one_pass]
params: {rows: 65536, columns: 4096}
