# shellcheck shell=bash
# A network for tests in which this machine is 10.77.0.1 and fd77::1. Browsers treat loopback addresses specially.

set_up_test_network() {
  ip link set lo up
  ip link add near type veth peer name far
  ip address add 10.77.0.1/24 dev near
  ip address add fd77::1/64 dev near nodad
  # An address that came up by itself a second later would make Chromium abort its downloads.
  ip link set near addrgenmode none up
  ip link set far addrgenmode none up
  # Browsers use the interface of the default route for WebRTC.
  ip route add default via 10.77.0.254
  ip route add default via fd77::fe
}

# in_test_network COMMAND... runs it in a namespace that ends with it.
in_test_network() {
  unshare --net --map-root-user bash -ec "$(declare -f set_up_test_network); set_up_test_network; exec \"\$@\"" bash "$@"
}
