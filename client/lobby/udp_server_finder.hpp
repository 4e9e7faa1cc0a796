#pragma once

#include "client/lobby/query_finder.hpp"

namespace mastaba {

// Asks on a UDP socket of its own.
class UdpServerFinder final : public QueryFinder {
 public:
  // Throws InputError if no socket is to be had.
  UdpServerFinder(std::string_view game, const Lan& lan);
};

}  // namespace mastaba
