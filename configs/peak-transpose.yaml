# The yardstick is a device-to-device copy, which is the measured peak of the GPU's memory.
lab: transpose
title: Transpose at the hardware's limit
variants: [padded, wide]
params: {size: 16384}
