#!/usr/bin/env bash
# Usage: gather-files.sh FOLDER-OF-PROGRAMS ROOT
# Fills ROOT with the server's programs and the libraries that they load.
set -euo pipefail

programs=$1
image=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# shrink_icu_data LIBRARY rewrites it with only the Unicode tables. Its other 30 MB are for languages, calendars,
# time zones and old character sets, which the server never asks about.
shrink_icu_data() {
  local symbol data
  symbol=$(nm --dynamic --defined-only --just-symbols "$1" | grep -x 'icudt[0-9]*_dat')
  data=$scratch/${symbol%_dat}l.dat
  objcopy --output-target binary --only-section .rodata "$1" "$data"
  icupkg --list "$data" | grep -E '\.(nrm|icu|cfu|brk)$|^brkitr/(root|res_index)\.res$' >"$scratch/kept.lst"
  icupkg --extract "$scratch/kept.lst" --destdir "$scratch" "$data"
  icupkg --add "$scratch/kept.lst" --sourcedir "$scratch" --ignore-deps new "$data"
  genccode --quiet --assembly gcc --entrypoint "${symbol%_dat}" --destdir "$scratch" "$data"
  cc -shared -nostdlib -Wl,-soname,"${1##*/}" -o "$1" "$scratch"/*.[sS]
}

install -d "$image/var/lib/dpkg/status.d"
install -D --strip -t "$image/usr/bin" "$programs"/{mastaba-server,mastaba,mastaba-bots}
install -D -m 644 -t "$image/etc" /etc/os-release
install -D -m 644 -t "$image/etc/ssl/certs" /etc/ssl/certs/ca-certificates.crt # for a webhook over HTTPS
mapfile -t libraries < <(ldd "$image"/usr/bin/* | grep -oP '\s\K/\S+' | sort -u)
for library in "${libraries[@]}"; do
  install -D "$library" "$image$library"
  if [[ $library == */libicudata.* ]]; then shrink_icu_data "$image$library"; fi
done

# Their licences, and their versions where scanners of images look. dpkg knows some paths with /usr, some without.
libraries=("${libraries[@]#/usr}")
packages=$(dpkg-query --search "${libraries[@]/#/*}" | grep -v '^diversion' | cut -d : -f 1 | sort -u)
for package in $packages ca-certificates; do
  install -D -m 644 "/usr/share/doc/$package/copyright" "$image/usr/share/doc/$package/copyright"
  dpkg-query --status "$package" >"$image/var/lib/dpkg/status.d/$package"
done

# Mastaba's own licence, and the notices of what is built into the programs.
credits=$programs/../packaging/copyright
install -D -m 644 -t "$image/usr/share/doc/mastaba" "$credits"
sed -n '/^The client/q; s/^  .* //p' "$credits" | while read -r package; do
  install -D -m 644 "/usr/share/doc/$package/copyright" "$image/usr/share/doc/mastaba/licenses/$package"
done
cp -r /usr/share/common-licenses "$image/usr/share"
