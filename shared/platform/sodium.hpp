#pragma once

#include <sodium.h>

#include <stdexcept>

namespace mastaba {

// Call it before using libsodium, as often as you like. It picks the fastest code for this processor.
inline void start_sodium() {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("libsodium could not start");
}

// libsodium takes all data as unsigned char.
inline const unsigned char* octets(const void* bytes) { return static_cast<const unsigned char*>(bytes); }
inline unsigned char* octets(void* bytes) { return static_cast<unsigned char*>(bytes); }

}  // namespace mastaba
