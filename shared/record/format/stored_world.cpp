#include "record/format/stored_world.hpp"

#include <algorithm>
#include <bit>

#include "sim/prefetch.hpp"
#include "sim/view.hpp"

namespace mastaba {
namespace {

WorldState::Slot narrowed(WorldState::Slot slot, ComponentMask columns) {
  slot.present &= columns;
  slot.disabled &= columns;
  return slot;
}

void put_shape(Buffer& out, const WorldState::Slot& shape) {
  put_number(out, shape.generation * 2U + (shape.alive ? 1 : 0));
  put_number(out, shape.present);
  put_number(out, shape.disabled);
}

WorldState::Slot read_shape(ByteReader& in, ComponentMask columns) {
  const std::size_t life = in.number_below(std::size_t{2} << 16);
  const WorldState::Slot shape{in.number(), in.number(), static_cast<std::uint16_t>(life / 2), life % 2 == 1};
  expect_well_formed((shape.present & ~(shape.alive ? columns : 0)) == 0 &&
                     (shape.disabled & ~shape.present) == 0);
  return shape;
}

}  // namespace

StoredWorld::StoredWorld(std::span<const Description> components) : types_(components) {
  for (std::size_t column = 0; column < types_.size(); ++column) {
    const Description& type = types_[column];
    all_ |= bit_of(column);
    if (type.sees == Sees::Everyone) tracked_ |= bit_of(column);
    entity_bytes_ += type.size();
    first_numbers_.push_back(column_of_field_.size());
    column_of_field_.insert(column_of_field_.end(), type.fields.size(), static_cast<std::uint8_t>(column));
    columns_.emplace_back(std::max<std::size_t>(type.size(), 1));
  }
}

void StoredWorld::reshape(std::size_t index, const WorldState::Slot& shape) {
  const WorldState::Slot old = std::exchange(slots_[index], shape);
  const ComponentMask kept = old.generation == shape.generation ? old.present : 0;
  for (ComponentMask left = shape.present & ~kept; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    std::ranges::copy(types_[column].defaults, columns_[column].make_room(index));
  }
}

void StoredWorld::write_changes(Buffer& out, const WorldState& world, Scope scope) {
  slots_.resize(std::max(slots_.size(), world.slots().size()));
  const auto prefetch_stored = [&](std::size_t index) {
    for (const int column : ColumnsIn{columns_in(scope)}) prefetch_pages({&columns_[column], 1}, index);
  };
  prefetch_stored(0);
  std::size_t next_index = 0;
  for (std::size_t index = 0; index < world.slots().size(); ++index) {
    if (index % Column::page_records == 0) prefetch_stored(index + Column::page_records);
    const WorldState::Slot shape = narrowed(world.slots()[index], columns_in(scope));
    const bool reshaped = shape != narrowed(slots_[index], columns_in(scope));
    const std::size_t start = out.size();
    put_number(out, (index - next_index + 1) * 2 + (reshaped ? 1 : 0));
    if (reshaped) {
      put_shape(out, shape);
      reshape(index, shape);
    }
    FieldWriter fields(out, scope);
    for (ComponentMask left = shape.present; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      std::byte* base = columns_[column].at(index);
      const std::byte* record = world.bytes(world.id_at(index), column);
      if (same_small(base, record, types_[column].size())) continue;
      fields.add(types_[column], first_numbers_[column], base, record);
      copy_small(base, record, types_[column].size());
    }
    if (reshaped || !fields.empty()) {
      fields.finish();
      next_index = index + 1;
    } else {
      out.resize(start);
    }
  }
  put_number(out, 0);
}

void StoredWorld::read_changes(ByteReader& in, Scope scope) {
  for (std::size_t next_index = 0;;) {
    const std::size_t head = in.number_below(2 * (max_entities - next_index + 1));
    if (head == 0) return;
    expect_well_formed(head >= 2);
    next_index += head / 2;
    expect_well_formed(next_index * entity_bytes_ <= max_bytes);
    slots_.resize(std::max(slots_.size(), next_index));
    const std::size_t index = next_index - 1;
    if (head % 2 == 1) reshape(index, read_shape(in, columns_in(scope)));
    read_field_numbers(in, column_of_field_.size(), [&](std::size_t number) {
      const std::size_t column = column_of_field_[number];
      expect_well_formed((slots_[index].present & bit_of(column)) != 0);
      read_field(in, types_[column].fields[number - first_numbers_[column]], scope,
                 columns_[column].at(index));
    });
  }
}

}  // namespace mastaba
