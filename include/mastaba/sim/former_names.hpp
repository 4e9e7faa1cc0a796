#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <stdexcept>
#include <string_view>

namespace mastaba {

// What something was called in earlier builds of the game. Saves and recordings that use one of these names
// load as if they used the present one.
class FormerNames {
 public:
  static constexpr std::size_t capacity = 4;

  constexpr FormerNames() = default;
  constexpr FormerNames(const char* name) { add(name); }  // NOLINT(google-explicit-constructor)
  constexpr FormerNames(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) add(name);
  }

  constexpr void add(std::string_view name) {
    if (count_ == capacity) throw std::logic_error("nothing can have more than four former names");
    names_[count_] = name;
    ++count_;
  }

  constexpr const std::string_view* begin() const { return names_.data(); }
  constexpr const std::string_view* end() const { return names_.data() + count_; }

 private:
  std::array<std::string_view, capacity> names_{};
  std::size_t count_ = 0;
};

}  // namespace mastaba
