#include "record/format/field_codec.hpp"

#include <algorithm>

#include "codec/bits.hpp"

namespace mastaba {
namespace {

std::int64_t steps_of(const Field& field, Scope scope, const std::byte* record) {
  const std::int64_t value = field.read(record);
  return scope == Scope::Whole ? value : field.steps(value);
}

void put_text(Buffer& out, Bytes padded) {
  while (!padded.empty() && padded.back() == std::byte{0}) padded = padded.first(padded.size() - 1);
  put_number(out, padded.size());
  put_bytes(out, padded);
}

}  // namespace

void FieldWriter::add(const Description& type, std::size_t first_number, const std::byte* base,
                      const std::byte* record) {
  for (std::size_t i = 0; i < type.fields.size(); ++i) {
    const Field& field = type.fields[i];
    if (same_small(base + field.offset, record + field.offset, field.size)) continue;
    const bool is_text = field.kind == FieldKind::Text;
    const std::int64_t change =
        is_text ? 1 : wrapping_subtract(steps_of(field, scope_, record), steps_of(field, scope_, base));
    if (change == 0) continue;
    put_number(out_, first_number + i + 1 - next_number_);
    next_number_ = first_number + i + 1;
    if (is_text) {
      put_text(out_, {record + field.offset, field.size});
    } else {
      put_signed(out_, change);
    }
  }
}

void read_field(ByteReader& in, const Field& field, Scope scope, std::byte* record) {
  if (field.kind == FieldKind::Text) {
    const Bytes text = in.take(in.number_below(field.size + std::size_t{1}));
    std::fill(std::ranges::copy(text, record + field.offset).out, record + field.offset + field.size,
              std::byte{0});
    return;
  }
  const auto steps =
      static_cast<std::uint64_t>(wrapping_add(steps_of(field, scope, record), in.signed_number()));
  field.write(record, static_cast<std::int64_t>(scope == Scope::Whole ? steps : steps * field.wire_step));
}

void keep_in_range(const Description& type, Scope scope, std::byte* record) {
  for (const Field& field : type.fields) {
    if (field.kind == FieldKind::Text) continue;
    const std::int64_t value = std::clamp(field.read(record), field.min, field.max);
    field.write(record, scope == Scope::Track ? field.quantised(value) : value);
  }
}

}  // namespace mastaba
