#pragma once

#include <set>
#include <string_view>

#include "net/protocol/chat_line.hpp"
#include "net/protocol/group.hpp"
#include "net/session/room/untaken_queue.hpp"

namespace mastaba {

// What a session hears: chat, less that of those whom its user has muted, and the server's notices.
class SessionChat {
 public:
  static constexpr std::size_t max_untaken_lines = 256;
  static constexpr std::size_t max_known_speakers = 256;
  static constexpr std::size_t max_muted = 4096;

  // The voice of an announcement is zero, and cannot be muted.
  void hear(ChatLine line, PersonTag voice);
  void notify(std::string text) { notices_.push(std::move(text)); }
  // Each appends what has come since its last call.
  void take_lines(std::vector<ChatLine>& lines) { lines_.take(lines); }
  void take_notices(std::vector<std::string>& notices) { notices_.take(notices); }

  void set_muted(PersonTag voice, bool muted);
  bool is_muted(PersonTag voice) const { return muted_.contains(voice); }
  // Follows "/mute NAME" and "/unmute NAME". False for any other text.
  bool follow_command(std::string_view typed);

 private:
  struct KnownSpeaker {
    std::string name;
    PersonTag voice = 0;
  };

  UntakenQueue<ChatLine, max_untaken_lines> lines_;
  UntakenQueue<std::string, max_untaken_lines> notices_;
  std::deque<KnownSpeaker> speakers_;  // the latest first
  std::set<PersonTag> muted_;
};

}  // namespace mastaba
