#!/usr/bin/env bash
# Usage: run.sh SCRIPT [ARGUMENT...]
# Runs a script of this folder in a network namespace of its own, and ends all its processes with it.
set -euo pipefail

namespaces=(unshare --net --map-root-user --pid --mount-proc --kill-child)
if ! "${namespaces[@]}" true; then
  echo "This system allows no namespaces, so the fleet cannot be tested." >&2
  exit 77
fi
exec "${namespaces[@]}" node "$@"
