cases: {file: data/disc.pgm}
hidden: {file: data/secret.pgm}
tasks:
  cuda:
