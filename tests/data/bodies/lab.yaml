cases: {n: [1, 65, 200]}
tasks:
  all: {solution: serial}
  lifting: {solution: serial, function: lift}
  gpu:
    solution: cuda
    require:
      untimed: {launches: {at_most: 1}, params: {function: lift, n: 200}}
      counted: {atomics: {at_most: 200}, params: {function: inside, n: 200}}
    mistakes: {no_bounds_check: out-of-bounds}
