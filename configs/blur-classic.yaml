lab: blur
params: {height: 2160, width: 3840, radius: 3}
