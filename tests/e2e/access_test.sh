#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

# visit STATUS [OPTION...] runs one bot for a moment.
visit() {
  expect_status "$1" mastaba-bots --connect "$address" --seconds 0.2 "${@:2}"
}

logged_server_key() {
  grep -oE 'public key is [0-9a-f]+' server.log | cut -d ' ' -f 4
}

test_a_password_is_asked_for() {
  start_server --password 'sésame ouvre'
  visit 1
  expect_text err 'asks for a password'
  visit 1 --password sesame
  expect_text err 'password is wrong'
  visit 0 --password 'sésame ouvre'
}

test_a_token_admits_one_client() {
  start_server --token-key "$(mastaba token key matchmaker.key)"
  local token
  token=$(mastaba token sign --key-file matchmaker.key --server-key "$(logged_server_key)")
  visit 1
  expect_text err 'with a token'
  visit 0 --token "$token"
  visit 1 --token "$token"
  expect_text err 'used already'
}

# Follows docs/security.md alone.
test_a_token_can_be_signed_by_another_program() {
  start_server --token-key "$(mastaba token key matchmaker.key)"
  local pkcs8_head=302e020100300506032b657004220420
  bytes_of() { tr a-f A-F <<<"$1" | basenc --base16 --decode; }
  bytes_of "$pkcs8_head$(<matchmaker.key)" >matchmaker.der
  {
    printf MTK1
    bytes_of "$(printf %016x%s%s $((EPOCHSECONDS + 600)) 0123456789abcdef0123456789abcdef "$(logged_server_key)")"
    head -c 16 /dev/urandom
    printf main
  } >body
  openssl pkeyutl -sign -rawin -keyform DER -inkey matchmaker.der -in body -out signature
  visit 0 --token "$(cat body signature | basenc --base64url --wrap 0)"
  await_text server.log 0123456789abcdef0123456789abcdef
}

test_the_servers_key_is_private_and_lasts() {
  start_server
  local key
  key=$(logged_server_key)
  [[ $(stat -c %a data/server.key) == 600 ]] || fail "others can read server.key"
  stop_server TERM
  printf '\xef\xbb\xbf%s \r\n' "$(tr a-f A-F <data/server.key)" >'clé copiée.txt'
  rm data/server.key
  expect_refused_start 'server.key" is missing'
  start_server --key-file 'clé copiée.txt'
  [[ $(logged_server_key) == "$key" ]] || fail "the key changed"
}

test_a_player_joins_during_a_flood() {
  start_server --endless
  loopback-flood --port "${address#*:}" --seconds 40 --seed "$seed" &
  await_text server.log 'packets dropped'
  visit 0 --count 2 --json
  expect_json '.decode_errors == 0'
}

"$2"
