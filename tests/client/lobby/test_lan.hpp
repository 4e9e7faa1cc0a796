#pragma once

#include <list>

#include "client/system/lan.hpp"
#include "net/transport/enet/udp_socket.hpp"
#include "sim/input_error.hpp"

namespace mastaba::test {

// A LAN on loopback whose ports the test holds, so that a search meets no other program.
class TestLan {
 public:
  TestLan() {
    while (held_.size() < Lan::ports) {
      held_.clear();
      lan = Lan::at(held_.emplace_back(any_loopback_port).address());
      try {
        for (const Address& address : Lan::with_each_port(lan.host)) {
          if (address != lan.host) held_.emplace_back(address);
        }
      } catch (const InputError&) {
        held_.clear();
      }
    }
  }

  // Gives up the highest port that is still held.
  Address free_port() {
    const Address address = held_.back().address();
    held_.pop_back();
    return address;
  }

  Lan lan;

 private:
  std::list<UdpSocket> held_;
};

}  // namespace mastaba::test
