# shellcheck shell=bash
# Shared by the other scripts: installs what is missing and builds what is out of date.
# It writes only to standard error and never reads standard input, which belong to the caller.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each need is DEBIAN_PACKAGE:PROBE. A probe is a command, a header if it has a dot, or a path.
# shellcheck disable=SC2034
{
  build_needs=(g++:c++ cmake:cmake ninja-build:ninja pkg-config:pkg-config
    libhwy-dev:hwy/highway.h libtbb-dev:oneapi/tbb.h libgmp-dev:gmpxx.h libfmt-dev:fmt/format.h
    libcli11-dev:CLI/CLI.hpp nlohmann-json3-dev:nlohmann/json.hpp libabsl-dev:absl/base/config.h
    libz3-dev:z3++.h libminizip-dev:minizip/zip.h zlib1g-dev:zlib.h libyaml-dev:yaml.h
    libcpp-httplib-dev:httplib.h libjs-codemirror:/usr/share/javascript/codemirror/lib/codemirror.js)
  test_needs=(libgtest-dev:gtest/gtest.h libgmock-dev:gmock/gmock.h z3:z3 cvc5:cvc5 mona:mona python3:python3
    default-jdk-headless:javac)
  browser_needs=(chromium:chromium python3:python3
    fonts-dejavu-core:/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf)
  bench_needs=(libbenchmark-dev:benchmark/benchmark.h)
  lint_needs=(clang-format-19:clang-format-19 clang-tidy-19:clang-tidy-19 shellcheck:shellcheck
    git:git python3:python3 eslint:/usr/bin/eslint node-typescript:/usr/bin/tsc)
  clang_needs=(clang-19:clang++-19
    libclang-rt-19-dev:/usr/lib/llvm-19/lib/clang/19/include/sanitizer/asan_interface.h)
}

is_present() {
  if [[ $1 == /* ]]; then
    [[ -e $1 ]]
  elif [[ $1 != *.* ]]; then
    command -v "$1" >/dev/null
  elif [[ ! -e /usr/include/$1 ]]; then
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
      "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1
  fi
}

install_packages() {
  local as_root=()
  if ((EUID != 0)); then as_root=(sudo); fi
  if ! command -v apt-get >/dev/null ||
    { ((EUID != 0)) && ! { ${MAY_USE_SUDO:-true} && command -v sudo >/dev/null; }; }; then
    echo "referee needs these packages, given by their Debian names. Install them and try again:" >&2
    echo "  $*" >&2
    exit 2
  fi
  echo "Installing with apt: $*" >&2
  {
    # One unreachable source fails the update, though the packages may be in another.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "$@"
  } >&2 </dev/null
}

require() {
  local need missing=()
  for need in "$@"; do
    is_present "${need#*:}" || missing+=("${need%%:*}")
  done
  if ((${#missing[@]} > 0)); then install_packages "${missing[@]}"; fi
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
  local log
  log=$("$@" 2>&1 </dev/null) || {
    printf '%s\n' "$log" >&2
    return 1
  }
}

# python_tool NAME VERSION [REQUIREMENT...]: installs them from PyPI, once, and prints the folder of
# their commands.
python_tool() {
  local folder=$root/build-python/$1-$2
  if [[ ! -e $folder/installed ]]; then
    echo "Installing $1 $2 in $folder" >&2
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
    quietly python3 -m venv --clear "$folder" || return
    quietly "$folder/bin/pip" install "$1==$2" "${@:3}" || return
    touch "$folder/installed"
  fi
  echo "$folder/bin"
}

playwright_python() {
  local tools
  tools=$(python_tool playwright 1.66.1) && echo "$tools/python"
}

# configure FOLDER [-DNAME=VALUE...]: runs CMake unless the folder has these settings already.
configure() {
  local folder=$1 setting defaults=() current=true
  shift
  # A unity build halves the wait on a fresh machine.
  [[ -e $folder/CMakeCache.txt ]] || defaults=(-G Ninja -DCMAKE_UNITY_BUILD=ON)
  [[ -e $folder/build.ninja || -e $folder/Makefile ]] || current=false
  for setting in "$@"; do
    setting=${setting#-D}
    grep -qsx -- "${setting%%=*}:[A-Z]*=${setting#*=}" "$folder/CMakeCache.txt" || current=false
  done
  $current || quietly cmake -S "$root" -B "$folder" "${defaults[@]}" "$@"
}

# build FOLDER [TARGET...]
build() {
  local folder=$1 command
  shift
  command=(cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}")
  # Two runs in one pipeline must not build in the same folder at once.
  if command -v flock >/dev/null; then command=(flock "$folder" "${command[@]}"); fi
  if [[ -e $folder/referee ]]; then
    quietly "${command[@]}"
  else
    echo "Building in $folder; the first time takes a few minutes." >&2
    "${command[@]}" >&2 </dev/null
  fi
}
