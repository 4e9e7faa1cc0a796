#pragma once

#include "record/group_note.hpp"
#include "recording_generated.h"

namespace mastaba {

// Each list may name every player and spectator that a room holds.
constexpr std::uint32_t max_keyframe_tables = 50'000;

// A note with nothing in it takes no table.
flatbuffers::Offset<recording_format::Group> add_group(flatbuffers::FlatBufferBuilder& builder,
                                                       const GroupNote& group);
// Throws InputError.
GroupNote read_group(const recording_format::Group* stored);

}  // namespace mastaba
