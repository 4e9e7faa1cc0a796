# shellcheck shell=bash
# A new, minimal Debian in a temporary folder, which `system` names, and commands inside it. All of it needs root.
#
# Whatever is mounted or started there lives in namespaces of its own. The machine never sees those mounts, so none can
# be left behind, and removing the folder cannot reach through one.

declare -A debian_suites=([12]=bookworm [13]=trixie)

# Prints where this machine gets Debian's packages; on another distribution, nothing.
debian_mirror() {
  # shellcheck disable=SC2016  # apt fills it in
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n '/^https\?:/{s,/$,,;p}' | sed -n 1p
}

# isolated COMMAND... runs it in new namespaces. All its processes end when it does, or when this script does.
isolated() {
  local status=0
  # In the background, because bash holds a signal back until a foreground command has ended. That makes bash ignore
  # SIGINT for the command, which env undoes.
  setpriv --pdeathsig KILL unshare --mount --pid --fork --kill-child env --default-signal "$@" &
  isolated_process=$!
  wait "$isolated_process" || status=$?
  isolated_process=
  return "$status"
}

remove_debian_root() {
  trap '' INT TERM HUP
  if [[ -n ${isolated_process:-} ]]; then
    kill -KILL "$isolated_process" 2>/dev/null || true
    wait "$isolated_process" 2>/dev/null || true
  fi
  if ${keep_root:-false}; then
    echo "The root is kept in $system." >&2
    return
  fi
  # The processes that were just killed may still write for a moment.
  rm -rf --one-file-system "$system" 2>/dev/null || { sleep 2 && rm -rf --one-file-system "$system"; }
}

# make_debian_root 12|13 [MIRROR] also arranges for its removal when the script exits, unless keep_root is true.
make_debian_root() {
  local mirror=${2:-$(debian_mirror)}
  # Not in /tmp, which is often held in memory and allows no devices.
  system=$(mktemp -d "${TMPDIR:-/var/tmp}/mastaba-debian$1.XXXXXX")
  trap remove_debian_root EXIT
  trap 'exit 1' INT TERM HUP
  chmod 755 "$system"
  echo "Making a minimal Debian $1 in $system." >&2
  isolated debootstrap --variant=minbase "${debian_suites[$1]}" "$system" ${mirror:+"$mirror"} >"$system/debootstrap.log" ||
    fail "debootstrap failed: $(tail -n 5 "$system/debootstrap.log")"
  # No package may start a service.
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$system/usr/sbin/policy-rc.d"
  echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/no-sync"
  printf '127.0.0.1 localhost %s\n' "$HOSTNAME" >"$system/etc/hosts"
  # It reaches the mirror and npm's registry in the way that this machine does.
  apt-config dump | sed -n '/^Acquire::\(https\?::Proxy\|Check-Valid-Until\|Check-Date\) /p' >"$system/etc/apt/apt.conf.d/99host"
  if [[ -f ${NODE_EXTRA_CA_CERTS:-} ]]; then install -m 644 "$NODE_EXTRA_CA_CERTS" "$system/etc/host-certificates.pem"; fi
}

# in_debian_root [NAME=VALUE...] COMMAND... runs it there as root. If shared_ccache names a folder, that is its ccache.
in_debian_root() {
  local name variables=(PATH=/usr/sbin:/usr/bin HOME=/root)
  for name in http_proxy https_proxy no_proxy CMAKE_BUILD_PARALLEL_LEVEL; do
    if [[ -n ${!name:-} ]]; then variables+=("$name=${!name}"); fi
  done
  if [[ -f $system/etc/host-certificates.pem ]]; then variables+=(NODE_EXTRA_CA_CERTS=/etc/host-certificates.pem); fi
  # shellcheck disable=SC2016  # the inner shell expands them
  isolated bash -ec '
    system=$1 ccache=$2
    mount --bind "$system" "$system"
    mount --types proc proc "$system/proc"
    mount --types sysfs --read-only sysfs "$system/sys"
    mount --types tmpfs tmpfs "$system/dev/shm"
    if [[ -n $ccache ]]; then
      mkdir -p "$ccache" "$system/root/.cache/ccache"
      mount --bind "$ccache" "$system/root/.cache/ccache"
    fi
    mount --types devpts --options newinstance,ptmxmode=666 devpts "$system/dev/pts"
    chroot "$system" /usr/bin/env -i "${@:3}"
    # As process 1 this shell must stay, to collect the orphans.
    exit' bash "$system" "${shared_ccache:-}" "${variables[@]}" "$@"
}
