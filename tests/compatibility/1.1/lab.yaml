cases:
  small: {n: [1, 5]}
  large: {n: 1001}
hidden:
  large: {n: 777}
timeout: 10
release: {cub: none}
finding_hints: {tail-unwritten: Count the elements.}
tasks:
  openmp:
    help: add on all cores
    hints: [One directive does it.]
    points: {small: 4, large: 6}
