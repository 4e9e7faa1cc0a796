#pragma once

#include <cstdint>

#include "mastaba/detail/description.hpp"
#include "record/format/bytes.hpp"

// A list of changes: for each field that differs from a base, the count of fields passed over plus one, and
// then the new value. A zero ends it.

namespace mastaba {

// How much of a world is stored.
enum class Scope : std::uint8_t {
  Whole,
  Track,  // the components that everyone sees, rounded to their precision
};

class FieldWriter {
 public:
  FieldWriter(Buffer& out, Scope scope) : out_(out), scope_(scope) {}

  // The struct's fields are numbered from `first_number`, which must rise from call to call.
  void add(const Description& type, std::size_t first_number, const std::byte* base, const std::byte* record);
  bool empty() const { return next_number_ == 0; }
  void finish() { put_number(out_, 0); }

 private:
  Buffer& out_;
  Scope scope_;
  std::size_t next_number_ = 0;
};

// Calls visit(number) for each changed field, which must then read its value.
template <class Visit>
void read_field_numbers(ByteReader& in, std::size_t field_count, Visit visit) {
  for (std::size_t next = 0;;) {
    const std::size_t step = in.number_below(field_count - next + 1);
    if (step == 0) return;
    next += step;
    visit(next - 1);
  }
}

// `record` holds the base value, and gets the new one.
void read_field(ByteReader& in, const Field& field, Scope scope, std::byte* record);

// Cuts each value to its field's range, and for the track rounds it to its precision.
void keep_in_range(const Description& type, Scope scope, std::byte* record);

}  // namespace mastaba
