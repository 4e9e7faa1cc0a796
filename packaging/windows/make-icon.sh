#!/usr/bin/env bash
# Usage: make-icon.sh PICTURE ICON
# Makes a Windows icon of an SVG or a PNG, in the sizes that Explorer and the task bar show.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
kind=${1##*.}
cp "$1" "$scratch/picture.${kind,,}"
if [[ ${kind,,} == png ]]; then
  echo '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><image href="picture.png" width="1" height="1"/></svg>' \
    >"$scratch/picture.svg"
fi
for size in 16 32 48 256; do
  rsvg-convert --width "$size" --height "$size" --output "$scratch/$size.png" "$scratch/picture.svg"
done
icotool --create --output "$2" "$scratch"/{16,32,48}.png --raw "$scratch/256.png"
