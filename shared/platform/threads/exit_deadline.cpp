#include "platform/threads/exit_deadline.hpp"

#include <atomic>
#include <cstdlib>
#include <thread>

namespace mastaba {

void exit_after(std::chrono::milliseconds time, int status) {
  static std::atomic<unsigned> latest_call = 0;
  const unsigned call = latest_call.fetch_add(1) + 1;
  std::thread([=] {
    std::this_thread::sleep_for(time);
    if (call == latest_call) std::_Exit(status);
  }).detach();
}

}  // namespace mastaba
