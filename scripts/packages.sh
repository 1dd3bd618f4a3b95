# shellcheck shell=bash
# The Debian and Ubuntu packages that the scripts need, and a function to install them.

# shellcheck disable=SC2034  # The lists are used by the scripts that source this file.
build_packages=(
  cmake g++ ninja-build fonts-fork-awesome fonts-inter libcli11-dev libcsv-dev libegl1 libfmt-dev
  libgl1 libgl1-mesa-dri libglm-dev libhwy-dev libimgui-dev libpng-dev libsdl2-dev libstb-dev
  libtbb-dev libtomlplusplus-dev libzip-dev libzstd-dev nlohmann-json3-dev python3-glad zlib1g-dev
  fonts-dejavu-core fonts-jetbrains-mono libfast-float-dev libkissfft-dev librtmidi-dev libx11-dev
)
test_packages=(
  catch2 desktop-file-utils ffmpeg glslang-tools librapidcheck-dev mesa-vulkan-drivers openbox
  liblo-tools spirv-tools x11-xkb-utils xauth xdotool xvfb
  python3-matplotlib python3-numpy
)
sanitizer_packages=(clang libclang-rt-dev)
lint_packages=(clang-format clang-tidy flake8 git mypy shellcheck)

install_missing() {
  command -v dpkg-query >/dev/null || return 0  # Elsewhere, CMake names what it cannot find.
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq || true  # One broken source need not stop the install.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure ROOT FOLDER [CMAKE_OPTION...]: a folder that exists keeps its generator.
configure() {
  local generator=()
  [[ -f $2/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
  cmake -S "$1" -B "$2" "${generator[@]}" --log-level=WARNING "${@:3}"
}
