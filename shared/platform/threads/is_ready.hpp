#pragma once

#include <chrono>
#include <future>

namespace mastaba {

// Whether `get` would return or throw at once. This is how a tick takes an answer from another thread.
template <class T>
bool is_ready(const std::future<T>& answer) {
  return answer.valid() && answer.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace mastaba
