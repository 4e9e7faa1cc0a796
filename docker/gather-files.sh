#!/usr/bin/env bash
# Usage: gather-files.sh FOLDER-OF-PROGRAMS ROOT [PROGRAM [WEB-FOLDER]]
# Fills ROOT with a server's programs, by default mastaba's, the libraries that they load, its browser client and its user.
set -euo pipefail

engine=$(dirname "$0")/..
source "$engine/scripts/lib/system_libraries.sh"

programs=$1
image=$2
program=${3:-mastaba}

install -d "$image/var/lib/dpkg/status.d"
install -D --strip -t "$image/usr/bin" "$programs/$program"{,-server,-bots}
install -D -m 644 -t "$image/etc" /etc/os-release
install -D -m 644 -t "$image/etc/ssl/certs" /etc/ssl/certs/ca-certificates.crt # for a webhook over HTTPS
echo "$program:x:10001:10001::/data:/sbin/nologin" >"$image/etc/passwd"
echo "$program:x:10001:" >"$image/etc/group"
mapfile -t libraries < <(loaded_libraries "$image"/usr/bin/*)
for library in "${libraries[@]}"; do
  install -D "$library" "$image$library"
  if [[ $library == */libicudata.* ]]; then
    "$engine/scripts/lib/shrink-icu-data" "$library" "$image/icu_data.c"
    cc -shared -nostdlib -Wl,-soname,"${library##*/}" -o "$image$library" "$image/icu_data.c"
    rm "$image/icu_data.c"
  fi
done

# Their licences, and their versions where scanners of images look.
for package in $(packages_of "${libraries[@]}") ca-certificates; do
  install -D -m 644 "/usr/share/doc/$package/copyright" "$image/usr/share/doc/$package/copyright"
  dpkg-query --status "$package" >"$image/var/lib/dpkg/status.d/$package"
done

# Mastaba's own licence, and the notices of what is built into the programs.
install -D -m 644 "$engine/LICENSE" "$image/usr/share/doc/mastaba/copyright"
sed -n '/^The client/q; s/^  .* //p' "$engine/packaging/copyright.in" | while read -r package; do
  install -D -m 644 "/usr/share/doc/$package/copyright" "$image/usr/share/doc/mastaba/licenses/$package"
done
cp -r /usr/share/common-licenses "$image/usr/share"
if (($# > 3)); then cp -r "$4" "$image/usr/share/$program-web"; fi
