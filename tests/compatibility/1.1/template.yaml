language: zh-CN
sections:
  - {heading: Mine, text: "Of *this* course.", show: [work, findings, table, profile, source]}
  - {heading: Thoughts, notes: [实验心得]}
sentences: {title: "Assignment 1: {title}", crossover: ""}
words: {total: wall time}
