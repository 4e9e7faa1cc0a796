#include <fmt/core.h>

#include <array>
#include <ctime>

#include "client/menus/file_list.hpp"
#include "client/menus/screens.hpp"
#include "client/replay/replay_screen.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// A larger file is only read when it is chosen.
constexpr std::uintmax_t max_described_bytes = std::uintmax_t{32} << 20;

std::string local_time_text(std::filesystem::file_time_type time) {
  using std::chrono::system_clock;
  const std::time_t seconds = system_clock::to_time_t(
      std::chrono::time_point_cast<system_clock::duration>(std::chrono::file_clock::to_sys(time)));
  std::array<char, 64> text{};
  const std::tm* parts = std::localtime(&seconds);
  if (parts != nullptr) std::strftime(text.data(), text.size(), "%d %b %Y, %H:%M", parts);
  return text.data();
}

class ReplaysMenu final : public MenuScreen {
 public:
  explicit ReplaysMenu(Shell& shell) : MenuScreen(shell) {
    try {
      const std::filesystem::path from_others = shell.system.folder(UserFolder::Data) / "replays";
      std::vector<std::filesystem::path> folders = shell.system.recording_folders();
      folders.push_back(from_others);
      for (ListedFile& file : newest_files(folders, {".mrec"}))
        replays_.push_back({file, local_time_text(file.written)});
      where_to_put_ = "Recordings from others go in " + from_others.string();
    } catch (const InputError& error) {
      where_to_put_ = as_sentence(error.what());
    }
  }

 private:
  struct Replay {
    ListedFile file;
    std::string date;
    std::optional<std::string> map;  // once the file has been looked into
    std::string length;
  };

  Panel panel() const override { return {.heading = "Replays", .width_px = 440, .top_px = over_logo_px}; }

  void rows() override {
    if (WebPage* page = shell().system.page()) {
      if (menu().button("Open a recording")) page->ask_for_recording();
      menu().note("Choose a .mrec file, or drop one on this page.", Menu::Tone::Quiet);
      return;
    }
    if (replays_.empty()) menu().note("Nothing yet. Every match that you start here is recorded.");
    menu().note(where_to_put_, Menu::Tone::Quiet);
    Replay* to_describe = nullptr;
    for (Replay& replay : replays_) {
      const std::string size = fmt::format("{} kB", (replay.file.bytes + 999) / 1000);
      if (menu().entry(replay.date, {replay.map.value_or("…"), replay.length, size})) watch(replay.file.path);
      menu().hint(replay.file.path.filename().string());
      if (to_describe == nullptr && !replay.map && ImGui::IsItemVisible()) to_describe = &replay;
    }
    // Only one file is read in a frame, so that the list keeps answering the keys.
    if (to_describe != nullptr) describe(*to_describe);
  }

  void describe(Replay& replay) const {
    replay.map = "";
    if (replay.file.bytes > max_described_bytes) return;
    try {
      const Recording recording = Recording::read(replay.file.path);
      const Playback playback(shell().game, recording);
      replay.map = playback.stage()->level().name;
      replay.length = minutes_and_seconds(playback.last_tick() - playback.first_tick());
    } catch (const InputError&) {
      replay.map = "unreadable";
    }
  }

  void watch(const std::filesystem::path& path) {
    try {
      shell().open(
          make_replay_screen(shell(), std::make_unique<ReplayPlayer>(shell().game, Recording::read(path))));
    } catch (const InputError& error) {
      shell().open(make_replay_failure(shell(), error.what()));
    }
  }

  std::vector<Replay> replays_;
  std::string where_to_put_;
};

}  // namespace

std::unique_ptr<Screen> make_replays_menu(Shell& shell) { return std::make_unique<ReplaysMenu>(shell); }

}  // namespace mastaba
