# shellcheck shell=bash
# What the scripts that build and check the downloads share. They set `root` before sourcing this.

# shellcheck source=scripts/packages.sh
source "${root:?}/scripts/packages.sh"

fail() {
  echo "$1" >&2
  exit 1
}

# The one version number, which is in CMakeLists.txt.
motes_version() { sed -n 's/^project(motes VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"; }

# This system's release, such as bookworm.
debian_release() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# The address from which apt gets this release.
debian_mirror() {
  # shellcheck disable=SC2016  # The variable is apt's.
  apt-get indextargets --format '$(REPO_URI)' "Codename: $(debian_release)" 'Origin: Debian' |
    sed -n 1p | grep . || fail "apt knows no Debian mirror. Run apt-get update on a Debian system."
}

# private_apt FOLDER TYPE ARGUMENT...: apt-get for this release's packages (TYPE deb) or sources
# (deb-src). It has its own lists and cache in FOLDER, so it needs no root and changes no system.
private_apt() {
  local mirror
  mirror=$(debian_mirror)
  mkdir -p "$1"/{lists,cache/archives}/partial
  echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $(debian_release) main" \
    >"$1/sources.list"
  apt-get -qq -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$1/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$1/cache" \
    -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "${@:3}"
}

# fetch_source PACKAGE: unpacks a Debian source package into build/sources/PACKAGE, unless it is
# there. It needs dpkg-dev.
fetch_source() {
  local sources=$root/build/sources
  [[ ! -d $sources/$1 ]] || return 0
  local apt=$sources/apt
  rm -rf "$apt/download"
  mkdir -p "$apt/download"
  private_apt "$apt" deb-src update
  (cd "$apt/download" && private_apt "$apt" deb-src source --only-source "$1" >/dev/null)
  mv "$apt"/download/*/ "$sources/$1"
}

# copy_license_texts NOTICE FOLDER: a Debian copyright file only points to the texts of well-known
# licenses, which other systems lack. This copies them.
copy_license_texts() {
  local text
  for text in /usr/share/common-licenses/*; do
    if grep -qP "common-licenses/\Q${text##*/}\E(?![-\w]|\.\d)" "$1"; then
      install -m 644 "$text" "$2/${text##*/}.txt"
    fi
  done
}

# copy_license NOTICE FOLDER NAME: copies a Debian copyright file to FOLDER/NAME.txt, with its texts.
copy_license() {
  install -D -m 644 "$1" "$2/$3.txt"
  copy_license_texts "$1" "$2"
}
