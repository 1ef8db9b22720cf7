lab: softmax
params: {rows: 4096, columns: 4096}
