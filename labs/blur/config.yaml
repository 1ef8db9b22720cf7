lab: blur
variants: [serial, openmp, naive, tiled, constant]
params: {height: 480, width: 640, inputs: image, radius: [1, 2, 4, 8]}
save: png
timing: {max_seconds: 0.5}
