#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

has_recording() {
  mastaba inspect data/recordings/*.mrec
}

# start_logging_to FILE sets `server` to its process.
start_logging_to() {
  mastaba-server --bind 127.0.0.1 --port 0 --data-dir data --endless --bots 1 >"$1" 2>&1 &
  server=$!
}

expect_clean_stop() {
  await has_recording
  stop_server TERM
  expect_status 0 mastaba replay verify data/recordings/*.mrec --json
  expect_json '.verified and .truncated == false'
}

test_a_match_outlasts_the_removal_of_its_recordings() {
  start_server --endless --bots 2
  await has_recording
  rm -r data/recordings
  await_text server.log 'begins a new recording.*removed'
  await has_recording
  kill -KILL "$server"
  wait "$server" || true
  start_server --endless --bots 2
  expect_text server.log 'recovered'
}

test_a_stop_is_clean_while_nobody_reads_the_log() {
  mkfifo pipe
  exec 3<>pipe
  # It fills the pipe, and fails once no more fits.
  dd if=/dev/zero of=pipe oflag=nonblock bs=512 2>/dev/null || true
  start_logging_to pipe
  expect_clean_stop
}

test_the_server_outlives_the_reader_of_its_log() {
  mkfifo pipe
  start_logging_to pipe
  head -c 1 pipe >/dev/null
  expect_clean_stop
}

test_a_pipe_or_a_device_is_refused_where_a_file_is_wanted() {
  mkfifo pipe
  local option
  for option in --config --key-file; do
    expect_refused_start 'it is a pipe' "$option" ./pipe
  done
  for option in --tuning --load; do
    expect_refused_start 'it is a device' "$option" /dev/zero
  done
}

test_another_programs_output_serves_as_a_file() {
  expect_status 0 mastaba-server --check-config --config <(echo 'max_players = 7')
  expect_text out 'max_players = 7'
  expect_status 0 mastaba simulate --bots 1 --ticks 50 --record match.mrec
  expect_status 0 mastaba replay verify <(cat match.mrec)
}

"$2"
