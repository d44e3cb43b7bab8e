#!/usr/bin/env bash
# judge_one.sh SOURCE compiles it, runs it on tests/ up to its first failure, and prints the verdict.
source=$1
program=${source%.cpp}.bin
verdict() {
  echo "${source##*/} $1"
  rm -f "$program" "$program.out"
  exit 0
}

g++ -O2 "$source" -o "$program" || verdict CE
for input in tests/*.in; do
  timeout 2 "./$program" <"$input" >"$program.out"
  case $? in
    0) cmp -s "$program.out" "${input%.in}.ans" || verdict WA ;;
    124) verdict TLE ;;
    *) verdict RE ;;
  esac
done
verdict AC
