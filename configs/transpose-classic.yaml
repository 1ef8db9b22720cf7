lab: transpose
params: {size: 4096}
