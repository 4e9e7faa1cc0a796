#!/usr/bin/env bash
# What scripts/check-packages runs inside the clean system, with the .debs in /srv.
set -euxo pipefail
cd /srv

add() {
  apt-get install --yes --no-install-recommends "$@" >apt.log 2>&1 || { cat apt.log && false; }
}

# Each package is tried with only its own dependencies, so what came before is removed.
remove() {
  apt-get purge --yes --autoremove "$@" >apt.log
}

try_server() {
  add ./mastaba-server_*.deb
  mastaba-server --config /etc/mastaba/server.toml --data-dir /var/lib/mastaba --bind 127.0.0.1 --port 0 --http off \
    2>server.log &
  timeout 30 sh -c 'until grep -s "listening on" server.log; do sleep 0.1; done'
  address=$(grep -oP -m 1 'listening on \K[0-9.:]+[0-9]' server.log)
  mastaba-bots --connect "$address" --room main --count 8 --seconds 20 --json | tee bots.json
  grep -E '"connected_at_end": ?8' bots.json
  kill $! && wait $!
  recording=$(find /var/lib/mastaba -name '*.mrec' -path '*main*' -print -quit)
  mastaba replay verify "$recording"
  remove mastaba-server
  [[ -s /var/lib/mastaba/server.key && ! -e /etc/mastaba/server.toml ]]
}

try_client() {
  add ./mastaba-client_*.deb
  SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy MASTABA_LAN=127.0.0.1 \
    mastaba-client --replay "$recording" --seconds 10 --screenshot client.png
  remove mastaba-client
}

build_game() {
  rm -rf build
  cmake -S "$1" -B build
  cmake --build build --parallel "$(nproc)"
  ctest --test-dir build --output-on-failure --no-tests=error
}

try_development() {
  add ./libmastaba-dev_*.deb ./mastaba-doc_*.deb cmake g++ make
  cp -r /usr/share/doc/mastaba/examples/orchard headless
  sed -i 's/ COMPONENTS client//; s/ CLIENT [^ )]*//' headless/CMakeLists.txt
  build_game headless

  IFS=', ' read -ra recommended < <(dpkg-deb --field libmastaba-dev_*.deb Recommends)
  add ./mastaba-server_*.deb "${recommended[@]}"
  mastaba new racer
  build_game racer
  build_game /usr/share/doc/mastaba/examples/orchard
  build/orchard-client --version
}

try_server
try_client
try_development
