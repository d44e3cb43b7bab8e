# shellcheck shell=bash
# Sourced by the other scripts: the Debian and Ubuntu packages they need, and the steps that set up
# build/. Those steps expect $root to name the checkout.
# shellcheck disable=SC2034,SC2154

build_packages=(
  g++ gcc cmake ninja-build pkg-config libboost-dev libboost-filesystem-dev libyaml-cpp-dev
  libspdlog-dev libfmt-dev libseccomp-dev libssl-dev libutf8proc-dev libcli11-dev
  nlohmann-json3-dev libarchive-dev libsqlite3-dev libsqlitecpp-dev libkainjow-mustache-dev
  libpugixml-dev libuchardet-dev libtoml11-dev libmicrohttpd-dev libre2-dev libcctz-dev tzdata
  libmd4c-dev libmd4c-html0-dev libjs-katex
)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev catch2 doctest-dev valgrind curl openssl)
# Ubuntu's chromium only installs a snap. Without a browser, the report's test in one is skipped.
browser_packages=()
if grep -qsx 'ID=debian' /etc/os-release; then browser_packages+=(chromium); fi
lint_packages=(clang-format clang-tidy libclang-dev llvm-dev shellcheck mypy)
# Debian's ESLint is too old to parse the pages' scripts, so it comes from npm.
command -v npm >/dev/null || lint_packages+=(npm)
lint_node_packages=(eslint@9.39.1 @eslint/js@9.39.1 typescript@5.9.3)
slurm_packages=(slurmctld slurmd slurm-client munge)
# A Python or a JDK from anywhere else serves as well.
language_packages=()
command -v python3 >/dev/null || language_packages+=(python3)
command -v javac >/dev/null || language_packages+=(default-jdk-headless)

test_options=(-DGRADER_TESTS=ON -DGRADER_WERROR=ON)

say() { printf '%s\n' "$*" >&2; }

refuse() {
  say "$*"
  exit 2
}

# install_packages NAME... installs those that are missing. It never fails: the libraries may be
# here by other means, and the build will tell.
install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    say "This is not Debian or Ubuntu, so nothing is installed. You need the equivalents of: $*"
    return 0
  fi

  local states package missing=()
  states=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null) || true
  for package; do
    [[ $'\n'$states$'\n' == *$'\n'"$package installed"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  # Another installer, such as a new machine's first upgrade, may hold the lock for a while.
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  local remedy="As root, run: apt-get update && apt-get install ${missing[*]}"
  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing and there is no sudo; going on without them. $remedy"
      return 0
    fi
    apt=(sudo "${apt[@]}")
  fi
  say "Installing ${missing[*]}"
  # One unreachable source fails the update, though the others may have all that is needed.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    say "The packages could not be installed; going on without them. $remedy"
}

# install_node_packages FOLDER NAME@VERSION... installs them in FOLDER, unless they are there.
install_node_packages() {
  local stamp=$1/installed
  [[ -f $stamp && $(<"$stamp") == "${*:2}" ]] && return
  say "Installing ${*:2}"
  mkdir -p "$1" &&
    npm install --prefix "$1" --no-save --no-package-lock --ignore-scripts --no-audit --no-fund \
      "${@:2}" >&2 &&
    echo "${*:2}" >"$stamp"
}

# install_without_services NAME..., as root, is install_packages for daemons: those that it installs
# are started neither now nor at the next boot.
install_without_services() (
  local policy=/usr/sbin/policy-rc.d package new=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      new+=("$package")
  done
  ((${#new[@]})) || return 0
  if command -v dpkg-query >/dev/null && [[ ! -e $policy ]]; then
    trap 'rm -f /usr/sbin/policy-rc.d' EXIT
    printf '#!/bin/sh\nexit 101\n' >"$policy" && chmod +x "$policy"
  fi
  install_packages "${new[@]}"
  for package in "${new[@]}"; do
    dpkg-query -L "$package" 2>/dev/null | grep -q "/$package.service$" || continue
    systemctl disable --now "$package" &>/dev/null || true
  done
)

# How many compilers to run at once: one a core, and one for each GiB of free memory.
build_jobs() {
  local jobs free limit file
  jobs=$(nproc)
  free=$(awk '/^MemAvailable:/ { print int($2 / 1048576) }' /proc/meminfo 2>/dev/null) || true
  [[ -z $free ]] || ((jobs <= free)) || jobs=$free
  # In a container, /proc/meminfo describes the host.
  for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
    [[ -r $file ]] || continue
    limit=$(<"$file")
    [[ $limit =~ ^[0-9]+$ ]] || continue
    ((jobs <= limit >> 30)) || jobs=$((limit >> 30))
  done
  echo $((jobs > 0 ? jobs : 1))
}

# Holds build/ until the calling shell ends, so call it in a subshell.
lock_build() {
  mkdir -p "$root/build" && exec 9>>"$root/build/.lock" || return
  flock --nonblock 9 && return
  say "Waiting for another build in $root/build"
  flock 9
}

# configure_build [CMAKE_OPTION...] keeps the generator and the options that build/ already has.
configure_build() {
  local cache=$root/build/CMakeCache.txt home
  if [[ -f $cache ]]; then
    # CMake refuses a cache that was made before the checkout was moved or copied.
    home=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$cache")
    [[ $home -ef $root ]] || rm -rf "$cache" "$root/build/CMakeFiles"
  fi
  if [[ ! -f $cache ]] && command -v ninja >/dev/null; then set -- -G Ninja "$@"; fi
  cmake -S "$root" -B "$root/build" "$@"
}

# build_target TARGET leaves the stamp by which scripts/run knows that the program is current.
build_target() {
  local stamp=$root/build/.built
  # The stamp dates from the start, so that an edit made during the build is noticed.
  rm -f "$stamp" && touch "$stamp.new" &&
    cmake --build "$root/build" --target "$1" --parallel "$(build_jobs)" &&
    mv "$stamp.new" "$stamp"
}
