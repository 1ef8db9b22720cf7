# The form of a report. Copy this file, change it, and name it with --template. What a copy leaves out stays as it is.
language: en

sections:
  - heading: Tasks
    show: work
  - heading: Results
    show: [findings, table, charts, image]
  - heading: Profile
    show: profile
  - heading: Answers and notes
    show: notes
  - heading: Machine
    show: machine
  - heading: Method
    show: method
  - heading: Source
    show: source

# Words in braces are filled in, and a sentence with no text is left out. A wrong key gets a list of the right ones.
# For example: {title: "Assignment 2: {title}", crossover: ""}
sentences: {}

# The labels and captions of charts and tables, by their English, as in {total: wall time}.
words: {}
