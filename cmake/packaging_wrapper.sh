#!/bin/sh
# The tarball's bin/grader and bin/grader-server: runs the program on the loader and the libraries
# that came with it, whatever the host's are.
self=$(readlink -f -- "$0") || exit 3
prefix=${self%/*/*}
case $prefix in
  *[:\;]*)
    printf 'grader: libraries cannot be loaded from a path with : or ; in it; move %s\n' "$prefix" >&2
    exit 3
    ;;
esac
exec "$prefix/bin/grader-loader" --library-path "$prefix/lib/grader" "$prefix/lib/grader/${self##*/}" "$@"
