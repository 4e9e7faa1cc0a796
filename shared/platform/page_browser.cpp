#include "platform/page.hpp"

// client/browser/imports.js defines these two.
extern "C" std::size_t mastaba_call_page(const char* function, const std::byte* bytes, std::size_t size,
                                         int first, int second);
extern "C" void mastaba_take_result(char* into);

std::string mastaba::page::call(const char* function, std::span<const std::byte> bytes, int first,
                                int second) {
  std::string result(mastaba_call_page(function, bytes.data(), bytes.size(), first, second), '\0');
  mastaba_take_result(result.data());
  return result;
}
