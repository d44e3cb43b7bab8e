#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. It installs the grader from
# the zip: from grader-*.tar.gz if that runs here, or else from the sources in grader/.
set -euo pipefail

top=${AUTOGRADER_ROOT:-/autograder}
prefix=$top/grader
export DEBIAN_FRONTEND=noninteractive

install_missing() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  apt-get -qq update
  apt-get -qq install -y --no-install-recommends "$@"
}

unpack_tarball() {
  local tarball
  for tarball in "$top"/source/grader-*.tar.gz; do
    [[ -f $tarball ]] || continue
    mkdir -p "$prefix"
    tar -xzf "$tarball" -C "$prefix" --strip-components=1 --no-same-owner &&
      "$prefix/bin/grader" --version && return
    echo "$tarball does not run on this image." >&2
    rm -rf "$prefix"
  done
  return 1
}

build_sources() {
  local root=$top/source/grader compiler=g++
  if [[ ! -f $root/CMakeLists.txt ]]; then
    echo "The zip needs the grader's sources in grader/, or a grader-*.tar.gz that runs here." >&2
    exit 1
  fi
  # shellcheck source=scripts/packages.sh
  source "$root/scripts/packages.sh"
  install_missing "${build_packages[@]}"
  # Ubuntu 22.04's default is GCC 11, which the grader is not tested with.
  if (($(g++ -dumpversion | cut -d . -f 1) < 12)); then
    install_missing g++-12
    compiler=g++-12
  fi
  configure_build "-DCMAKE_CXX_COMPILER=$compiler"
  if ! build_target grader; then
    echo "Building again a file at a time, in case memory ran out." >&2
    configure_build -DGRADER_UNITY=OFF
    cmake --build "$root/build" --parallel 1
  fi
  cmake --install "$root/build" --prefix "$prefix"
  rm -rf "$root/build"
}

# Grades a few empty programs, so that the image holds the problem's tests and its compiled tools.
# Otherwise every submission would wait for them.
build_problems() {
  local problem='' flags=() isolation=auto problems each work status
  cd "$top/source"
  # Without the BOM and CRs that an editor on Windows adds.
  eval "$(LC_ALL=C sed '1s/^\xef\xbb\xbf//; s/\r$//' settings.sh)"
  IFS=, read -ra problems <<<"$problem"
  for each in "${problems[@]}"; do
    work=$(mktemp -d)
    mkdir "$work/class"
    echo 'int main() {}' | tee "$work/class/ann.c" >"$work/class/bob.cpp"
    echo 'print()' >"$work/class/cal.py"
    echo 'class Main { public static void main(String[] words) {} }' >"$work/class/dee.java"
    status=0
    "$prefix/bin/grader" grade "$each" "$work/class" --out "$work/marks" --isolation "$isolation" \
      --cache-dir "$top/cache" --jobs 1 "${flags[@]}" >/dev/null || status=$?
    rm -rf "$work"
    ((status != 2)) || exit 1 # the settings or the problem are wrong, and the grader has said how
    ((status == 0)) || echo "$each was not built now, so each submission will build it." >&2
  done
}

# The students' languages.
install_missing gcc g++ python3
command -v javac >/dev/null || install_missing default-jdk-headless
unpack_tarball || build_sources
# The machine that builds the image need not be like those that grade, so this only informs.
"$prefix/bin/grader" doctor --cache-dir "$top/cache" || true
build_problems
