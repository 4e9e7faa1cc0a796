#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "net/protocol/message.hpp"
#include "server/replication/snapshot/snapshot_writer.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/worlds.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {

using namespace std::chrono_literals;

// A hall, ten tiles high, with this on its floor: Spawn, Ankh, Relic, Door, Exit, and the tiles of
// level_from.
inline Level hall_level(const std::string& ground) {
  Rows rows(9, std::string(ground.size(), ' '));
  rows.push_back(ground);
  return level_from(rows, {{'S', {"spawn"}},
                           {'A', {"ankh"}},
                           {'R', {"relic"}},
                           {'D', {"door", {{"relics", std::int64_t{1}}}}},
                           {'E', {"exit"}}});
}

inline void replace_with(std::vector<std::byte>& message, Bytes other) {
  message.assign(other.begin(), other.end());
}

// Lets a test change each Inputs message of a client, as a cheat would. The inputs are newest first.
using InputsEdit = std::function<void(InputsHeader& header, std::vector<TickInput>& inputs)>;
inline void edit_inputs(Client& client, InputsEdit edit) {
  client.transport->edit_outgoing = [edit = std::move(edit)](std::vector<std::byte>& message) {
    if (type_of(message) != wire::Type::Inputs) return;
    static const WordLayout layout(tomb::game().input(), Detail::Rough);
    const TickInput neutral{default_payload(layout.type())};
    BitReader sent = open_bits(message).value();
    InputsHeader header;
    serialize(sent, header);
    EXPECT_FALSE(sent.get_flag()) << "it holds commands";
    std::vector<TickInput> inputs;
    for (TickInput input = neutral; sent.get_flag(); inputs.push_back(input))
      serialize(sent, input, input, layout);

    edit(header, inputs);

    BitWriter bits;
    serialize(bits, header);
    bits.put_flag(false);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      bits.put_flag(true);
      serialize(bits, inputs[i], i == 0 ? neutral : inputs[i - 1], layout);
    }
    bits.put_flag(false);
    MessageWriter writer;
    replace_with(message, writer.finish(wire::Type::Inputs, bits));
  };
}

// Writes one viewer's snapshots without a server, and without events.
struct EntityEncoder {
  BitWriter write(const WorldState& world, const Viewer& viewer, SnapshotHeader header = {}) {
    views.rebuild(world);
    writer.history.advance(codebook, world);
    header.moment = Moment::of(world);
    baseline.choose(header);
    BitWriter bits;
    serialize(bits, header);
    stats = {};
    writer.write(bits, baseline, viewer, views.visible(viewer), /*reserved_bytes=*/0, stats);
    return bits;
  }

  Codebook codebook{GameDescription::of(tomb::game(), Tuning(tomb::game()))};
  ViewIndex views{tomb::game()};
  SnapshotWriter writer;
  Baseline baseline;
  ServerStats stats;  // of the last snapshot
};

inline Tick input_lead_ticks(Harness& harness, const Client& client) {
  return client->world().tick() - harness.world().tick();
}

inline ClientSession::SampleInput holding(tomb::Input input) {
  return [input] { return Payload::of(input); };
}

inline ClientSession::SampleInput pressing_jump(int interval_ticks, int times) {
  return [=, samples = 0]() mutable {
    ++samples;
    const bool pressed = samples % interval_ticks == 0 && samples <= interval_ticks * times;
    return Payload::of(tomb::Input{.jump_pressed = pressed});
  };
}

}  // namespace mastaba::test
