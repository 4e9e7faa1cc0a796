#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

// The web page around a client that runs in a browser. Only sources named *_browser.cpp may use it.
namespace mastaba::page {

// Calls the function of that name in client/browser/page/services.js. It gets the bytes and the two numbers,
// and returns bytes, a text or nothing.
std::string call(const char* function, std::span<const std::byte> bytes = {}, int first = 0, int second = 0);

inline std::string call(const char* function, std::string_view text, int first = 0, int second = 0) {
  return call(function, std::as_bytes(std::span(text)), first, second);
}

}  // namespace mastaba::page
