#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "record/format/stored_world.hpp"
#include "record/pieces.hpp"

namespace mastaba {

// Turns one room's ticks into pieces. It neither compresses nor waits.
class Recorder {
 public:
  static constexpr Tick keyframe_interval_ticks = Tick{5} * ticks_per_second;
  static constexpr Tick track_interval_ticks = 2;
  static constexpr int ticks_in_piece = 5;
  static constexpr Tick retry_interval_ticks = ticks_per_second;

  // Without a sink it does nothing.
  Recorder(const Game& game, std::unique_ptr<RecordSink> sink);
  ~Recorder();

  // A recorder that has no sink may be given one, for a new recording.
  void set_sink(std::unique_ptr<RecordSink> sink);
  bool has_sink() const { return sink_ != nullptr; }

  // Call once there is something to record, and whenever the world is replaced. Until then nothing is
  // recorded.
  void begin(std::shared_ptr<const Stage> stage, const WorldState& world, RoomNote room);
  // Later keyframes carry this note. If its group has changed, the next comes within half a second.
  void set_note(RoomNote room);
  // Call after every step, with the world that it has left.
  void add_tick(const WorldState& world, std::span<const WorldCommand> commands,
                std::span<const WorldEvent> events);
  // Hands over the ticks that it holds, without waiting until they fill a piece.
  void flush();
  // The room stops ticking. This stores the world and frees the recorder's memory. Any later call goes on
  // from there.
  void rest(const WorldState& world);

  // Either of these ends the recording and destroys the sink. The second stores the commands of a step that
  // threw, in place of the world.
  void finish(const WorldState& world);
  void fail(std::span<const WorldCommand> commands);

  // Every recorder of the process hands over the ticks that it holds. Any thread may call it, so that they
  // are not lost when the thread that ticks is stuck.
  static void flush_all();

 private:
  enum class State : std::uint8_t {
    Off,  // before the beginning, or after the end
    Recording,
    Interrupted,  // the sink has lost something, and needs a keyframe
    Resting,
  };

  void write_tick(const WorldState& world, std::span<const WorldCommand> commands,
                  std::span<const WorldEvent> events, bool has_frame);
  void flush_ticks(RecordSink::Urgency urgency);
  void add_keyframe(const WorldState& world, bool continues, RecordSink::Urgency urgency);
  void end();

  const Game& game_;
  std::mutex mutex_;  // against flush_all
  std::unique_ptr<RecordSink> sink_;
  State state_ = State::Off;
  std::shared_ptr<const Stage> stage_;
  RoomNote room_;
  bool note_is_new_ = false;  // no keyframe has carried it yet
  bool group_is_new_ = false;
  std::optional<StoredWorld> track_;
  TicksPiece ticks_;
  Tick last_tick_ = 0;
  Tick keyframe_tick_ = 0;
  std::uint64_t keyframe_hash_ = 0;
};

}  // namespace mastaba
