format: 1
ignore: ["Di Draft", "Flo Shell"]
map:
  "class/**": sum
expect:
  "Ben Borrow": WA
  "Cy Crash": [RE, MLE]
problems:
  sum: {time_limit: 4s}
