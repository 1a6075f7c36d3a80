# shellcheck shell=bash
# Shared by the scripts beside it. Each gets a `scratch` folder, which is removed when it ends.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/setup.sh"

# shellcheck disable=SC2034
here=$root/tests/package
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# expect TEXT COMMAND...: the command must succeed and print the text.
expect() {
  local printed
  printed=$("${@:2}") || fail "'${*:2}' failed, after printing: $printed"
  [[ $printed == *"$1"* ]] || fail "'${*:2}' did not print '$1', but: $printed"
}

# Leaves CMake and pkg-config with the library's dependencies and none of the tool's.
# It sets `only_library` to the arguments for CMake.
hide_the_tools_dependencies() {
  local name
  mkdir "$scratch/pkgconfig"
  for name in gmp gmpxx; do
    cp "$(pkg-config --variable=pcfiledir $name)/$name.pc" "$scratch/pkgconfig"
  done
  export PKG_CONFIG_LIBDIR=$scratch/pkgconfig PKG_CONFIG_PATH=
  only_library=()
  for name in Z3 CLI11 absl fmt nlohmann_json GTest benchmark; do
    only_library+=("-DCMAKE_DISABLE_FIND_PACKAGE_$name=ON")
  done
}

# commands_of PREFIX: the commands that the referee installed there lists.
commands_of() {
  "$1/bin/referee" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p' | grep .
}
