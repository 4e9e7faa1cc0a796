#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

# expect_files FOLDER FILE...
expect_files() {
  local file
  for file in "${@:2}"; do [[ -s $1/$file ]] || fail "$1 lacks $file"; done
}

# Prints the packages that one of ours depends on or recommends.
relations_of() {
  sed -n 's/^\(Depends\|Recommends\): //p' "$1/DEBIAN/control" | grep -oP '(^|, )\K[^ ,]+'
}

expect_programs() {
  local program
  expect_same "$1's programs" "$(cd "$1/usr/bin" && echo *)" "${*:2}"
  for program in "${@:2}"; do
    expect_files "$1" "usr/share/man/man1/$program.1.gz"
    file "$1/usr/bin/$program" >out
    expect_text out ', stripped'
  done
}

expect_server() {
  expect_programs mastaba-server mastaba mastaba-bots mastaba-server
  expect_files mastaba-server usr/lib/systemd/system/mastaba.service usr/share/mastaba/maps/tomb.{tiled-project,tsx,png} \
    usr/lib/sysusers.d/mastaba.conf DEBIAN/{postinst,prerm,postrm} "$(<mastaba-server/DEBIAN/conffiles)"
  expect_status 0 mastaba-server/usr/bin/mastaba-server --config mastaba-server/etc/mastaba/server.toml --check-config
  if ((EUID == 0)) && command -v systemd-sysusers >/dev/null; then
    cp -r mastaba-server system
    expect_status 0 env "DPKG_ROOT=$scratch/system" mastaba-server/DEBIAN/postinst configure
    expect_text system/etc/passwd "$(sed -n 's/^User=//p' system/usr/lib/systemd/system/mastaba.service):"
  fi
  relations_of mastaba-server >out
  expect_text out libenet
  if grep -i sdl out; then fail 'the server depends on SDL'; fi
}

expect_client() {
  expect_programs mastaba-client mastaba-client
  expect_files mastaba-client usr/share/icons/hicolor/scalable/apps/mastaba.svg
  expect_status 0 desktop-file-validate mastaba-client/usr/share/applications/mastaba.desktop
  relations_of mastaba-client >out
  expect_text out libsdl2
}

# Each library on a game's link line belongs to a package that libmastaba-dev names, or that one of those does.
expect_development() {
  local named libraries library owner
  mapfile -t named < <(relations_of libmastaba-dev)
  dpkg-query --show --showformat ' ${Package} ${Depends} \n' "${named[@]}" 2>/dev/null | tr , ' ' >known || true
  configure_game 0 "-DCMAKE_PREFIX_PATH=$scratch/libmastaba-dev/usr" '-DWANTED=REQUIRED;client'
  libraries=$(command_of all ' -o with_' | grep -oP ' \K/usr/lib/\S+' | sort -u)
  for library in $libraries; do
    owner=$(dpkg-query --search "$library")
    grep -qF " ${owner%%:*} " known || fail "libmastaba-dev does not bring $owner"
  done
}

test_the_packages_hold_what_they_should() {
  local package notices
  expect_status 0 cpack --config "$build/CPackConfig.cmake" -B "$scratch/packages"
  for package in mastaba-server mastaba-client libmastaba-dev mastaba-doc; do
    dpkg-deb --raw-extract packages/"$package"_*.deb "$package"
    expect_text "$package/usr/share/doc/$package/copyright" 'The Mastaba authors'
    mapfile -t notices < <(grep -oP '^  .* \K\S+$' "$package/usr/share/doc/$package/copyright")
    expect_files "$package/usr/share/doc/$package/licenses" fonts-dejavu-core "${notices[@]}"
  done
  expect_same 'in two packages' "$(find ./*mastaba-*/usr -type f | cut -d / -f 3- | sort | uniq -d)" ''
  expect_server
  expect_client
  expect_development
  expect_files mastaba-doc/usr/share/doc/mastaba README.md LICENSE docs/installing.md examples/orchard/CMakeLists.txt

  mkdir tarball
  tar -xf packages/*.tar.gz -C tarball --strip-components 1
  expect_files tarball bin/mastaba{,-server,-client,-bots} include/mastaba/rules.hpp share/doc/mastaba/copyright
  configure_game 0 "-DCMAKE_PREFIX_PATH=$scratch/tarball" '-DWANTED=REQUIRED;client'
}

"$2"
