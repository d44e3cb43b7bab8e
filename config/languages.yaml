# How each language compiles and runs. A workspace's own config/languages.yaml adds to this file or
# changes single keys of it; docs/configuration.md explains every key.
format: 1
languages:
  cpp:
    extensions: [.cpp, .cc, .cxx, .c++, .cp, .C]
    headers: [.h, .hh, .hpp, .hxx, .h++, .inc, .inl, .ipp, .tpp]
    layout: c
    package: g++
    compile: [g++, -O2, -Wall, -static, -std=gnu++17, -DONLINE_JUDGE, -DBOJ,
              -x, c++, "{sources}", -o, program, -lm]
    # Older compilers know the newest standards only by their draft names, 2b and 2x.
    newer_standards: {C++20: -std=gnu++20, C++23: -std=gnu++2b}
    run: ["{folder}/program"]
    retries:
      # Red Hat and its kin have no static libraries by default.
      - {when: "cannot find -l(c|m|stdc\\+\\+|asan|ubsan)\\b", remove: [-static]}
      # Before GCC 12.
      - {when: "unrecognized .*-ftrivial-auto-var-init", remove: [-ftrivial-auto-var-init=pattern]}
      # Over 2 GiB of static data, which the static C library cannot reach past.
      - {when: "relocation truncated to fit: R_X86_64", add: [-mcmodel=medium], remove: [-static]}
    crashes:
      - "^terminate called after throwing an instance of '(.*)'$"
      - "([^ :]+:[0-9]+: .*Assertion .* failed)"
    crashes_by_signal: true
    fork_server: true
    sanitizers:
      remove: [-static, -O2]
      # -no-pie: older sanitizers fail at random under newer kernels' address randomisation.
      add: [-O1, -g, "-fsanitize=address,undefined,float-cast-overflow", -fno-sanitize=object-size,
            -fno-sanitize-recover=all, -fno-omit-frame-pointer, -D_GLIBCXX_ASSERTIONS,
            -ftrivial-auto-var-init=pattern, -no-pie, -w]
      environment:
        - "ASAN_OPTIONS=detect_leaks=0,handle_abort=1,print_legend=0,alloc_dealloc_mismatch=0,\
          detect_stack_use_after_return=0,stack_trace_format='#%n %s:%l',strip_path_prefix=/scratch-"
        - UBSAN_OPTIONS=print_stacktrace=1
      # Checked iterators, which make a binary search take linear time.
      second_try: [-D_GLIBCXX_DEBUG]
    out_of_memory: "^std::bad_alloc$"
    hints:
      - source: "^[^/]*\\bfreopen(_s)? *\\( *\"[^/]"
        verdicts: [WA, RE, TLE, MLE, OLE]
        hint: "the source calls freopen, but the judge uses standard input and output; remove the call or put it under `#ifndef ONLINE_JUDGE`"
        needs_streams: true
      - errors: "(pch|stdafx)\\.h'?:? (No such file|file not found)"
        hint: "pch.h and stdafx.h belong to Visual Studio; remove that #include"
      - errors: "(conio|[Ww]indows)\\.h'?:? (No such file|file not found)"
        hint: "that header exists only on Windows; remove the #include"
      - errors: "#include \"(\\.\\./|/)"
        hint: a source may include only headers in its own folder or below it
      - errors: "(error|undefined reference).*\\b(f?scanf|sscanf|s?printf|gets|strcpy|strcat|fopen|freopen)_s\\b"
        hint: scanf_s and the other _s functions exist only in Visual Studio; use scanf and its kin
      - errors: "(error|undefined reference).*\\bgets\\b"
        hint: gets was removed from the language; use fgets or getline
      - errors: "undefined reference to .main"
        hint: the program has no main function
    hello: |
      #include <iostream>
      int main() { std::cout << "hello\n"; }

  cpp20:
    extends: cpp
    compile: [g++, -O2, -Wall, -static, -std=gnu++20, -DONLINE_JUDGE, -DBOJ,
              -x, c++, "{sources}", -o, program, -lm]

  cpp23:
    extends: cpp
    compile: [g++, -O2, -Wall, -static, -std=gnu++2b, -DONLINE_JUDGE, -DBOJ,
              -x, c++, "{sources}", -o, program, -lm]

  c:
    extends: cpp
    extensions: [.c]
    package: gcc
    compile: [gcc, -O2, -Wall, -static, -std=gnu99, -DONLINE_JUDGE, -DBOJ,
              -x, c, "{sources}", -o, program, -lm]
    newer_standards: {C11: -std=gnu11, C23: -std=gnu2x}
    hints:
      - source: "^void +main"
        verdicts: [RE]
        hint: a void main leaves any exit status; declare it `int main` and return 0
      - source: "^ *(# *include *<([a-z_]+|bits/stdc\\+\\+\\.h)>|using +namespace)"
        verdicts: [CE]
        hint: this is C++ saved as C; rename the file to .cpp or pass --language cpp
    hello: |
      #include <stdio.h>
      int main(void) { return puts("hello") < 0; }

  c17:
    extends: c
    compile: [gcc, -O2, -Wall, -static, -std=gnu17, -DONLINE_JUDGE, -DBOJ,
              -x, c, "{sources}", -o, program, -lm]

  java:
    extensions: [.java]
    layout: java
    package: default-jdk-headless
    compile: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g,
              -J-Xss64m, -encoding, UTF-8, "-proc:none", -d, classes, "{sources}"]
    # One collector thread, since time is summed over threads. Most of the heap is old generation,
    # where a large array has to fit.
    run: [java, -XX:+UseSerialGC, -XX:NewRatio=5, -XX:-UsePerfData, "-Xmx{heap}m", "-Xss{stack}m",
          "-Xlog:disable", -XX:+DisplayVMOutputToStderr, -Dfile.encoding=UTF-8, -DONLINE_JUDGE=1,
          -DBOJ=1, -cp, "{folder}/classes", "{entry}"]
    locate: {arguments: [java, "-XshowSettings:properties", -version], pattern: "java\\.home = (.*)$"}
    read: ["/etc/java*", /etc/crypto-policies, /sys/devices/system/cpu/online]
    time: {factor: 2, extra: 1s}
    memory: {factor: 2, extra: 16MiB}
    crashes:
      - "Exception in thread \"[^\"]*\" (.*)$"
      - "^Exception: (java\\.lang\\.OutOfMemoryError) thrown from"
      - "^Error: ((Main method|Could not find or load main class|Unable to initialize main class)[^,]*)"
    out_of_memory: "^java\\.lang\\.OutOfMemoryError"
    routine_calls: [socket]  # its file library looks for IPv4 and IPv6 as it loads
    hints:
      - errors: "^Error: Main method"
        hint: "the program starts at `public static void main(String[] args)`; declare it exactly so"
      - errors: "FileNotFoundException|NoSuchFileException"
        hint: the program opens a file, but the judge uses standard input and output
        needs_streams: true
    hello: |
      public class Main { public static void main(String[] a) { System.out.println("hello"); } }

  python:
    extensions: [.py, .py3]
    layout: python
    package: python3
    compile: [python3, -I, -S, -m, py_compile, "{sources}"]
    run: [python3, -B, -s, "{folder}/{main}"]
    environment: [PYTHONHASHSEED=0, PYTHONUTF8=1]  # the first makes a set's order repeatable
    locate: {arguments: [python3, -I, -c, "import sys; print(sys.executable)"], pattern: "^(/.*)$"}
    time: {factor: 3, extra: 2s}
    memory: {factor: 2, extra: 32MiB}
    crashes:
      - "^ +(File \"|\\[Previous line).*\n(    .*\n)*([A-Za-z_].*)$"
    out_of_memory: "^[A-Za-z_.]*MemoryError"
    hints:
      - errors: "^FileNotFoundError"
        hint: the program opens a file, but the judge uses standard input and output
        needs_streams: true
      - errors: "^RecursionError"
        hint: Python stops recursion at a depth of 1000; raise it with sys.setrecursionlimit, or use a loop
      - errors: "^ModuleNotFoundError"
        hint: for a program of several files, give their folder as the source
    hello: |
      print("hello")

  pypy:
    extends: python
    package: pypy3
    compile: [pypy3, -I, -m, py_compile, "{sources}"]
    run: [pypy3, -B, -s, "{folder}/{main}"]
    locate: {arguments: [pypy3, -I, -c, "import sys; print(sys.executable)"], pattern: "^(/.*)$"}
    memory: {factor: 2, extra: 128MiB}

  rust:
    extensions: [.rs]
    package: rustc
    main: "\\bfn +main *\\("
    compile: [rustc, --edition, "2021", -O, --crate-name, program, -o, program, "{main}"]
    compile_limits: {time: 60s}
    run: ["{folder}/program"]
    locate: {arguments: [rustc, --print, sysroot], pattern: "^(/.*)$"}
    needs: [file_attributes]
    memory: {extra: 16MiB}
    crashes:
      - "^thread '.*panicked at .*:\n(.*)$"
      - "^thread '.*panicked at '(.*)', "  # before Rust 1.73
      - "^thread '.*(has overflowed its stack)$"
      - "^(memory allocation of [0-9]+ bytes failed)"
    out_of_memory: "^memory allocation of"
    hints:
      - errors: "unresolved import|can't find crate|undeclared crate"
        hint: only Rust's standard library is there, and no crate such as proconio
    hello: |
      fn main() { println!("hello"); }

  go:
    extensions: [.go]
    package: golang-go
    main: "^func +main *\\("
    compile: [go, build, -trimpath, "-ldflags=-w", -o, program, "{sources}"]
    compile_limits: {time: 120s}
    compiler_cache: .cache
    run: ["{folder}/program"]
    # The last two keep it from fetching another Go, and from starting its telemetry.
    environment: [CGO_ENABLED=0, GO111MODULE=off, GOTOOLCHAIN=local, XDG_CONFIG_HOME=/nonexistent]
    locate: {arguments: [go, env, GOROOT], pattern: "^(/.*)$"}
    needs: [file_attributes]
    time: {extra: 2s}
    memory: {extra: 512MiB}
    crashes: ["^(panic|fatal error): (.*)$"]
    out_of_memory: "out of memory|cannot allocate memory"
    # What it imports is compiled once, and not again for each program.
    hello: |
      package main
      import (
        _ "bufio"; _ "bytes"; _ "container/heap"; _ "container/list"; "fmt"; _ "math/big"
        _ "math/bits"; _ "math/rand"; _ "os"; _ "sort"; _ "strconv"; _ "strings"
      )
      func main() { fmt.Println("hello") }

  javascript:
    extensions: [.js]
    package: nodejs
    # Not console.log, which the scripts of generated documentation call too.
    main: "process\\.stdin|/dev/stdin|readFileSync\\( *0|[\"':]readline"
    compile: [node, --check, "{main}"]
    # The stack is given in KiB.
    run: [node, "--stack-size={stack}000", "--max-old-space-size={heap}", "{folder}/{main}"]
    environment: [UV_USE_IO_URING=0, OPENSSL_CONF=/dev/null]
    locate: {arguments: [node, -p, process.execPath], pattern: "^(/.*)$"}
    time: {factor: 3, extra: 2s}
    memory: {factor: 2}
    crashes:
      - "^([A-Za-z]*Error: .*)\n+ +at "
      - "^([A-Za-z]*Error \\[[A-Z_]*]: .*|Error: Cannot find module.*)$"
      - "^FATAL ERROR: .*(heap out of memory)"
    out_of_memory: "heap out of memory|allocation failed"
    routine_calls: [io_uring_setup]
    hints:
      - errors: "ENOENT: no such file"
        hint: "the program opens a file, but the judge uses standard input; read it with readFileSync(0)"
        needs_streams: true
    hello: |
      console.log("hello");
