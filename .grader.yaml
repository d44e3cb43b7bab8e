# For `grader ci`: the solutions here are those under reference/.
format: 1
ignore: [/grader, /scripts, /examples]
