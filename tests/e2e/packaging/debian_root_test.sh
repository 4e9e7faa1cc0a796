#!/usr/bin/env bash
# What scripts/lib/debian_root.sh leaves behind, with a debootstrap that mounts the folder `precious` in the root.
source "$(dirname "$0")/common.sh"

# start_making_a_root LAST-COMMAND sets `script` to the process, once its debootstrap is about to run that command.
start_making_a_root() {
  if ((EUID != 0)) || ! unshare --mount --pid --fork true; then
    echo "Skipped: it needs root, and namespaces."
    exit 77
  fi
  mkdir bin roots precious
  echo kept >precious/file
  # All of debootstrap's processes hold the lock, so it is free once they have ended.
  install /dev/stdin bin/debootstrap <<END
#!/bin/bash -e
exec 9>running
flock 9
mkdir "\$3/mnt"
mount --bind precious "\$3/mnt"
sleep 200 &
echo mounted >progress
$1
END
  # shellcheck disable=SC2016  # the inner shell expands it
  PATH=$scratch/bin:$PATH TMPDIR=$scratch/roots env --default-signal bash -c 'source "$0/common.sh"
    source "$0/debian_root.sh"
    make_debian_root 13 unused-mirror' "$repository/scripts/lib" 2>script.log &
  script=$!
  await_text progress mounted
}

expect_no_mount_and_no_process() {
  if wait "$script"; then fail 'the script claims success'; fi
  flock --timeout 60 running true || fail 'a process outlasts the script'
  if grep -F "$scratch" /proc/self/mountinfo; then fail 'a mount outlasts the script'; fi
  expect_text precious/file kept
}

test_a_failure_leaves_nothing() {
  start_making_a_root 'echo no such mirror && false'
  expect_no_mount_and_no_process
  expect_same 'the roots' "$(ls roots)" ''
  expect_text script.log 'no such mirror'
}

test_an_interrupt_leaves_nothing() {
  start_making_a_root wait
  kill -INT "$script"
  expect_no_mount_and_no_process
  expect_same 'the roots' "$(ls roots)" ''
}

test_even_sigkill_leaves_only_the_folder() {
  start_making_a_root wait
  kill -KILL "$script"
  expect_no_mount_and_no_process
}

"$2"
