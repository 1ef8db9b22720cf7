# The yardstick is the measured roofline: at this radius, the peak of multiply-adds.
lab: blur
title: Blur at the hardware's limit
variants: [constant, patches]
params: {height: 8192, width: 8192, radius: 8}
