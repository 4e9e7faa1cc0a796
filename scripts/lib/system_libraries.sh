# shellcheck shell=bash
# The shared libraries that programs load, for packages that carry them.

# loaded_libraries PROGRAM... prints their paths.
loaded_libraries() {
  ldd "$@" | grep -oP '\s\K/\S+' | sort -u
}

# packages_of FILE... prints their Debian packages. dpkg knows some paths with /usr, and some without.
packages_of() {
  local files=("${@#/usr}")
  dpkg-query --search "${files[@]/#/*}" | grep -v '^diversion' | cut -d : -f 1 | sort -u
}
