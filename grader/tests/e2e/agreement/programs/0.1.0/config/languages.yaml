languages:
  shell:
    extensions: [.sh]
    run: [sh, "{folder}/{main}"]
    time: {factor: 2, extra: 1s}
