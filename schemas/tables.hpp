#pragma once

#include <flatbuffers/flatbuffers.h>

#include <cstddef>
#include <cstdint>
#include <span>

// Converts between FlatBuffers and spans of bytes.

namespace mastaba {

using Bytes = std::span<const std::byte>;

// Null unless the bytes, which must be aligned, hold a sound table of this kind.
template <class Table>
const Table* verified_table(Bytes bytes, std::uint32_t max_depth, std::uint32_t max_tables) {
  if (bytes.size() < sizeof(flatbuffers::uoffset_t)) return nullptr;
  const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data());
  flatbuffers::Verifier verifier(start, bytes.size(), max_depth, max_tables);
  return verifier.VerifyBuffer<Table>(nullptr) ? flatbuffers::GetRoot<Table>(start) : nullptr;
}

// The same, for a buffer whose root is a vector of bytes.
inline const flatbuffers::Vector<std::uint8_t>* verified_vector(Bytes bytes) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const flatbuffers::Verifier verifier(start, bytes.size(), /*max_depth=*/1, /*max_tables=*/1);
  if (verifier.VerifyOffset(0) == 0) return nullptr;
  const auto* vector = flatbuffers::GetRoot<flatbuffers::Vector<std::uint8_t>>(start);
  return verifier.VerifyVector(vector) ? vector : nullptr;
}

inline Bytes bytes_of(const flatbuffers::Vector<std::uint8_t>& vector) {
  return std::as_bytes(std::span(vector.data(), vector.size()));
}

// Good until the builder is cleared.
template <class Table>
Bytes finish_table(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Table> root) {
  builder.Finish(root);
  return std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize()));
}

inline auto add_bytes(flatbuffers::FlatBufferBuilder& builder, Bytes bytes) {
  return builder.CreateVector(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

}  // namespace mastaba
