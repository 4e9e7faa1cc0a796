#pragma once

#include <gmock/gmock.h>

#include <mutex>
#include <thread>

#include "mastaba/sim/step.hpp"
#include "platform/clock.hpp"
#include "record/recorder.hpp"
#include "record/resume.hpp"
#include "server/storage/archive.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {

// False if the condition has not come true within a minute.
inline bool comes_true(const std::function<bool()>& condition) {
  const auto deadline = monotonic_now() + std::chrono::minutes{1};
  while (!condition()) {
    if (monotonic_now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return true;
}

// Waits for the archive's writer once a second, since at full speed the ticks would outrun it.
inline void run_paced(Archive& archive, int ticks, const std::function<void()>& tick) {
  for (int count = 1; count <= ticks; ++count) {
    tick();
    if (count % ticks_per_second == 0 || count == ticks) archive.wait();
  }
}

// Collects lines from any thread.
class SharedLog {
 public:
  Log log() {
    return [this](LogLevel /*level*/, std::string_view line) {
      const std::scoped_lock lock(mutex_);
      text_.append(line).append("\n");
    };
  }
  std::string text() {
    const std::scoped_lock lock(mutex_);
    return text_;
  }
  bool comes_to_say(std::string_view words) {
    return comes_true([&] { return text().find(words) != std::string::npos; });
  }

 private:
  std::mutex mutex_;
  std::string text_;
};

// A world and its recorder, without a room around them.
struct RecordedMatch {
  RecordedMatch(Archive& target, std::string room, std::shared_ptr<const Stage> played)
      : archive(target),
        note{.name = std::move(room)},
        stage(std::move(played)),
        world(create_world(*stage, {.endless = true}, 1)),
        scratch(stage->game()),
        recorder(stage->game(), archive.open(note.name)) {}

  void begin() { recorder.begin(stage, world, note); }
  void rest() {
    recorder.rest(world);
    archive.wait();
  }
  void finish() {
    recorder.finish(world);
    archive.wait();
  }
  void tick() {
    std::vector<WorldEvent> events;
    step(*stage, world, {}, events, scratch);
    recorder.add_tick(world, {}, events);
  }
  void run(int ticks) {
    run_paced(archive, ticks, [&] { tick(); });
  }

  // Whether a server that started now would go on with this very world.
  bool is_recoverable() const {
    const std::vector<RecordingFile> files = list_recordings(archive.folder());
    const auto newest = std::ranges::find(files.rbegin(), files.rend(), note.name, &RecordingFile::room);
    try {
      return newest != files.rend() &&
             resume_from(stage->game(), Recording::read(newest->path)).checkpoint.world == world;
    } catch (const InputError&) {
      return false;
    }
  }

  Archive& archive;
  RoomNote note;
  std::shared_ptr<const Stage> stage;
  WorldState world;
  Scratch scratch;
  Recorder recorder;
};

}  // namespace mastaba::test
