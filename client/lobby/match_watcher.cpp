#include "client/lobby/match_watcher.hpp"

#include <fmt/format.h>

namespace mastaba {

MatchWatcher::MatchWatcher(const Game& game, RotationFiles files, std::launch reading)
    : reading_(reading),
      files_(std::move(files)),
      library_(game, std::bind_front(&MatchWatcher::note_line, this)),
      stages_(library_, std::bind_front(&MatchWatcher::note_line, this)) {
  stages_.watch({&files_, 1});
}

std::string MatchWatcher::update(Server& server, const std::string& room_name, Time now) {
  if (!look_.valid()) {
    const Room* room = server.room(room_name);
    if (room == nullptr || now < next_look_at_) return {};
    look_ = std::async(reading_, &MatchWatcher::look, this, room->options().rotation,
                       Round{room->stage(), room->mode()});
  }
  if (look_.wait_for(Time{}) == std::future_status::timeout) return {};
  next_look_at_ = now + FileWatch::poll_interval;
  try {
    const std::optional<Change> change = look_.get();
    if (change) apply(server, room_name, *change);
  } catch (const std::exception& error) {
    warnings_.push_back(fmt::format("the match goes on as it was: {}", error.what()));
  }
  return take_notice();
}

std::optional<MatchWatcher::Change> MatchWatcher::look(const std::vector<Round>& rotation,
                                                       const Round& match) {
  const bool has_read = stages_.poll();
  if (!has_read && !is_behind_) return std::nullopt;
  is_behind_ = false;
  Change change{stages_.latest_rotation(files_, rotation), match.stage};
  change.to = stages_.latest_match(files_.maps.at(0), match, change.rotation.at(0).stage->tuning());
  return change;
}

void MatchWatcher::apply(Server& server, const std::string& room_name, const Change& change) {
  Room* room = server.room(room_name);
  if (room == nullptr) return;
  RoomOptions options = room->options();
  options.rotation = change.rotation;
  server.change_room(options);
  room = server.room(room_name);
  if (room == nullptr) return;
  is_behind_ = room->stage() != change.from;
  if (is_behind_ || !change.to) return;
  for (const std::string& loss : server.retune(*room, *change.to)) remarks_.push_back(loss);
}

void MatchWatcher::note_line(LogLevel level, std::string_view line) {
  (level == LogLevel::Info ? remarks_ : warnings_).emplace_back(line);
}

// The window shows one notice at a time, so what went well must not hide what went wrong.
std::string MatchWatcher::take_notice() {
  std::string notice;
  for (const std::string& line : warnings_.empty() ? remarks_ : warnings_) {
    if (!notice.empty()) notice += notice.ends_with('.') ? " " : ". ";
    notice += line;
  }
  warnings_.clear();
  remarks_.clear();
  if (notice.size() <= max_notice_bytes) return notice;
  return fmt::format("{}...", utf8_prefix(notice, max_notice_bytes));
}

}  // namespace mastaba
