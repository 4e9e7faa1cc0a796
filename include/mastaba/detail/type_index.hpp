#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "mastaba/sim/fields.hpp"

namespace mastaba {

// A type's position in one of the game's lists, in one multiplication and one load.
class TypeIndex {
 public:
  static constexpr std::size_t max_types = 64;

  TypeIndex() = default;
  explicit TypeIndex(std::span<const Description> types);

  template <class T>
  [[gnu::always_inline]] std::size_t of() const {
    const Entry& entry = entries_[slot(type_key<T>)];
    if (entry.key != type_key<T>) [[unlikely]] {
      constexpr std::string_view name = T::describe().name;
      refuse(name);
    }
    return entry.position;
  }

 private:
  struct Entry {
    std::uint32_t key = 0;
    std::uint32_t position = 0;
  };

  std::size_t slot(std::uint32_t key) const { return (key * multiplier_) >> 24; }
  bool try_to_place(std::span<const Description> types);
  [[noreturn]] static void refuse(std::string_view name);

  std::uint32_t multiplier_ = 1;
  std::array<Entry, 256> entries_{};
};

}  // namespace mastaba
