#include "server/replication/command_receiver.hpp"

#include "server/replication/input_receiver.hpp"
#include "sim/players.hpp"

namespace mastaba {
namespace {

// Nothing if a player may not send it.
std::optional<WorldCommand> checked(const Game& game, const WorldCommand& sent) {
  const Description& type = game.commands().types[sent.type];
  const std::byte* from = sent.payload.bytes.data();
  if (!player_may_send(game, sent) || !texts_are_utf8(type, from)) return std::nullopt;
  // It is copied field by field, so that nothing rides after the end of a text.
  WorldCommand copy{.type = sent.type};
  for (const Field& field : type.fields) {
    if (field.kind == FieldKind::Text) {
      field.write_text(copy.payload.bytes.data(), field.read_text(from));
    } else {
      field.write(copy.payload.bytes.data(), field.read(from));
    }
  }
  return copy;
}

}  // namespace

bool CommandReceiver::receive(const LinkContext& link, const InputsHeader& header, BitReader& bits) {
  if (!bits.get_flag()) return true;
  const auto next_wanted = [&] { return std::int64_t{applied_} + std::ssize(waiting_) + 1; };
  std::int64_t sequence = 0;
  serialize_counter(bits, sequence, command_sequence_wire_bits, next_wanted());
  do {
    TickCommand sent;
    serialize(bits, sent, link.feed.codebook().commands(), header.newest_tick);
    if (bits.failed() || link.viewer.spectates) return false;
    if (sequence == next_wanted()) accept(link, sent);
    ++sequence;
  } while (bits.get_flag());
  return !bits.failed();
}

void CommandReceiver::accept(const LinkContext& link, const TickCommand& sent) {
  const Tick now = link.world().tick();
  // It stays unacknowledged, so the client sends it again.
  if (waiting_.size() == max_commands_in_flight || !limiter_.take(now)) {
    ++link.stats.dropped_commands;
    return;
  }
  // A forbidden one is acknowledged too, or the client would repeat it for ever and send no later one.
  const std::optional<WorldCommand> command = checked(link.world().game(), sent.command);
  if (!command) ++link.stats.malformed_messages;
  waiting_.push_back({std::min(sent.tick, now + 1 + max_early_input_ticks), command});
}

void CommandReceiver::submit_due(const LinkContext& link) {
  const WorldState& world = link.world();
  const EntityId player = link.viewer.player;
  const auto is_early = [&](const Waiting& waiting) { return waiting.tick > world.tick() + 1; };
  const auto first_early = std::ranges::find_if(waiting_, is_early);
  if (first_early == waiting_.begin()) return;
  applied_ += static_cast<std::uint32_t>(first_early - waiting_.begin());
  if (world.alive(player)) {
    for (Waiting& due : std::span(waiting_.begin(), first_early)) {
      if (!due.command) continue;
      due.command->target = player;
      link.room.submit(*due.command);
    }
    if (keeps_cursors(world.game())) link.room.submit(world.game().command(AdvanceCursor{applied_}, player));
  }
  waiting_.erase(waiting_.begin(), first_early);
}

}  // namespace mastaba
