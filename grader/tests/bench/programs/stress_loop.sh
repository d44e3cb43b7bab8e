#!/usr/bin/env bash
# stress_loop.sh PROGRAM CASES [GENERATOR_ARGUMENT...] tries it against ./ref on inputs from ./gen.
program=$1
cases=$2
shift 2
for ((seed = 1; seed <= cases; seed++)); do
  ./gen "$seed" "$@" >in && ./ref <in >ans || exit 2
  "./$program" <in >out || exec echo RE
  cmp -s out ans || exec echo WA
done
echo AC
