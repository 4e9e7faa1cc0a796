# shellcheck shell=bash
# The packages of a game that bring their own libraries. Each function makes one, of the game that choose_game has chosen.

source "${root:?}/scripts/lib/shipping_build.sh"
source "$root/scripts/lib/system_libraries.sh"

# begin_package SYSTEM sets `folder` to an empty one for its files, and `package` to its path without an ending.
begin_package() {
  package=$game_build/packages/$program-$version-$1
  folder=$build/staged/${package##*/}
  rm -rf "$build/staged"
  mkdir -p "$folder" "$game_build/packages"
}

# compile_programs NAME... sets `programs` to those, and the client if the game has one.
compile_programs() {
  programs=("$@")
  if has_client; then programs+=("$program-client"); fi
  compile "${programs[@]}"
}

package_for_windows() {
  install_packages build windows
  fetch_library_sources windows
  configure_shipping windows "$game" cmake --toolchain "$root/cmake/shipping/mingw.cmake"
  compile_programs "$program" "$program-bots"
  begin_package windows-x86_64
  programs=("${programs[@]/%/.exe}")
  cp "${programs[@]/#/$build/bin/}" "$build/licenses.txt" "${documents[@]}" "$folder"
  package+=.zip
  rm -f "$package"
  (cd "$folder/.." && zip --quiet --recurse-paths -9 "$package" .)
}

configure_for_any_linux() {
  install_packages build client linux
  fetch_library_sources linux
  configure_shipping linux "$game" cmake
}

package_for_linux() {
  local library libraries=() name
  configure_for_any_linux
  compile_programs "$program" "$program-bots" "$program-server"
  begin_package "linux-$(uname -m)-portable"
  cp "${programs[@]/#/$build/bin/}" "$build/licenses.txt" "${documents[@]}" "$folder"
  for library in $(loaded_libraries "$build/bin/$program"{,-server}); do
    [[ $(packages_of "$library") == libc6 ]] || libraries+=("$library")
  done
  install -D -m 644 -t "$folder/lib" "${libraries[@]}"
  for name in $(packages_of "${libraries[@]}"); do
    install -D -m 644 "/usr/share/doc/$name/copyright" "$folder/lib/licenses/$name"
    dpkg-query --show --showformat '${Package} is built from ${source:Package} ${source:Version}\n' "$name"
  done >"$build/sources.txt"
  cp -r "$build/sources.txt" /usr/share/common-licenses "$folder/lib/licenses"
  package+=.tar.gz
  tar --create --gzip --owner 0 --group 0 --file "$package" --directory "$folder/.." "${folder##*/}"
}

# The image is the last stage of the Dockerfile, on files that are built here.
package_for_docker() {
  local web=() buildah tag
  install_packages image
  configure_for_any_linux
  compile "$program" "$program-bots" "$program-server"
  if has_client; then
    "$root/scripts/build-web" "$@"
    web=("$game_build/web")
  fi
  begin_package docker
  "$root/docker/gather-files.sh" "$build/bin" "$folder/image" "$program" "${web[@]}"
  mkdir "$folder/empty"
  install -D -m 644 -t "$folder/image/usr/share/doc/$program" "$build/licenses.txt" "${documents[@]}"
  sed -n '/^FROM scratch/,$ { s/ --from=build//; s/"mastaba/"'"$program"'/; p }' "$root/docker/Dockerfile" >"$folder/Dockerfile"
  if has_client; then echo "ENV MASTABA_WEB=/usr/share/$program-web" >>"$folder/Dockerfile"; fi
  package+=.tar
  rm -f "$package"
  tag=${program,,}:$version
  buildah=(buildah --root "$build/staged/storage" --storage-driver vfs)
  "${buildah[@]}" build --quiet --isolation chroot --format docker --tag "$tag" "$folder" >/dev/null
  "${buildah[@]}" push --quiet "$tag" "docker-archive:$package:$tag"
  "${buildah[@]}" rmi --all >/dev/null
}
