#!/usr/bin/env bash
# Builds and runs users' projects outside the checkout.
#
#   run.sh installed BUILD   against the packages that CPack makes of a finished build
#   run.sh fetched           against a git URL that holds the working tree
#
# The program of the minimal and the fetched project is the README's.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CMAKE_GENERATOR=Ninja

fail() {
  echo "package test: $*" >&2
  exit 1
}

quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" && fail "failed: $*"; }; }

# Copies a project of this folder to $work/$2, and configures it with the remaining arguments.
configure() {
  local project=$work/$2
  cp -r "$root/tests/package/$1" "$project"
  cp "$root/tests/compile_errors/host_call.cpp" "$project"
  [[ -f $project/main.cpp ]] || cp "$work/readme.cpp" "$project/main.cpp"
  quietly cmake -S "$project" -B "$project/build" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:3}"
}

build_and_run() {
  quietly cmake --build "$work/$1/build"
  mkdir "$work/$1/models"
  cp -r "$root/models/samples" "$work/$1/models"
  (cd "$work/$1" && build/app) || fail "the program of $1 failed"
  [[ -f $work/$1/plain.cpp || $1 == viewer ]] || grep -qa '^element face [1-9]' "$work/$1/smooth.ply" ||
    fail "the program of $1 wrote no mesh"
  echo "$1: passed"
}

uses_nvcc() { grep -q -- '-x cu .*/main\.cpp' "$work/$1/build/compile_commands.json"; }

check_no_warning_flags() {
  ! grep -E -- '-W(all|extra|pedantic|shadow|error )' "$work/$1/build/compile_commands.json" ||
    fail "Rill's warning flags reach $1"
}

installed() {
  local build prefix="$work/moved prefix" depends package
  build=$(realpath "$1")
  quietly cpack --config "$build/CPackConfig.cmake" -B "$work/packages"
  depends=$(dpkg-deb --field "$work"/packages/rill_*.deb Depends)
  for package in libfmt-dev libglm-dev libtbb-dev libc6; do
    [[ $depends == *"$package"* ]] || fail "the .deb does not depend on $package: $depends"
  done

  mkdir "$prefix"
  tar -xf "$work"/packages/rill-*.tar.gz -C "$prefix" --strip-components=1
  rm -r "$work/packages"
  ! grep -rIF -e "$root" -e "$build" "$prefix"/lib*/ || fail "the package names the checkout"
  ! objdump --dynamic-syms "$prefix"/bin/* | grep -m1 GLIBCXX || fail "a program needs GCC 16 to run"
  quietly "$prefix/bin/rill" subdivide "$prefix/share/rill/samples/gear.ply" -o "$work/gear.ply"
  export CMAKE_PREFIX_PATH=$prefix

  configure minimal minimal
  check_no_warning_flags minimal
  build_and_run minimal
  configure found shared-library
  build_and_run shared-library
  if [[ -x $prefix/bin/rill-visual ]]; then
    quietly "$prefix/bin/rill" view "$prefix/share/rill/samples/leaf.ply" -o "$work/leaf.png"
    configure viewer viewer
    build_and_run viewer
  fi

  if ! grep -qx RILL_HAS_CUDA:INTERNAL=ON "$build/CMakeCache.txt"; then
    ! uses_nvcc minimal || fail "nvcc is used with a library that has no CUDA"
    return
  fi
  uses_nvcc minimal || fail "the kernels are not compiled for the GPU"
  cmake -Dbuild="$work/shared-library/build" -Dtarget=unmarked -Dpatterns=__host__ \
    -P "$root/tests/compile_errors/expect_error.cmake"

  configure minimal without-nvcc -DCMAKE_CUDA_COMPILER=NOTFOUND
  ! grep -F "$(sed -n 's/^CUDAToolkit_BIN_DIR:PATH=\(.*\)bin$/\1/p' "$build/CMakeCache.txt")" \
    "$work/without-nvcc/build/build.ninja" || fail "a project without nvcc needs the CUDA Toolkit"
  build_and_run without-nvcc
}

fetched() {
  local repository=$work/rill.git package settings
  git init --quiet --bare --initial-branch=main "$repository"
  git --git-dir="$repository" --work-tree="$root" add --all
  git --git-dir="$repository" --work-tree="$root" -c user.name=test -c user.email=test@localhost \
    commit --quiet --no-gpg-sign --message=Snapshot

  settings=(-DRILL_URL="file://$repository")
  for package in CLI11 doctest nlohmann_json; do
    settings+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
  done
  configure fetched fetched "${settings[@]}" -DRILL_CUDA=OFF
  check_no_warning_flags fetched
  ! grep -F RILL_OPENSUBDIV "$work/fetched/build/CMakeCache.txt" || fail "OpenSubdiv is looked for"
  build_and_run fetched

  # That build is for the CPU alone, so it also serves to try such a package.
  quietly cmake "$work/fetched/build" -DRILL_INSTALL=ON
  quietly cmake --install "$work/fetched/build" --prefix "$work/cpu"
  configure minimal cpu-only -DCMAKE_PREFIX_PATH="$work/cpu"
  ! uses_nvcc cpu-only || fail "nvcc is used with a library that has no CUDA"
  build_and_run cpu-only

  # The library takes minutes under nvcc, so only the project's own file is compiled.
  command -v nvcc >/dev/null || return 0
  configure fetched fetched-with-cuda "${settings[@]}"
  check_no_warning_flags fetched-with-cuda
  uses_nvcc fetched-with-cuda || fail "the kernels are not compiled for the GPU"
  quietly cmake --build "$work/fetched-with-cuda/build" --target CMakeFiles/app.dir/main.cpp.o
  echo "fetched-with-cuda: passed"
}

# shellcheck disable=SC2016
sed -n '/^```cpp$/,/^```$/{/^```/!p;/^```$/q}' "$root/README.md" >"$work/readme.cpp"
case ${1-} in
  installed) installed "$2" ;;
  fetched) fetched ;;
  *) fail "usage: run.sh installed BUILD | fetched" ;;
esac
