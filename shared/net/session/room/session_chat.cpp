#include "net/session/room/session_chat.hpp"

#include <algorithm>

#include "mastaba/sim/level.hpp"
#include "net/protocol/typed_command.hpp"

namespace mastaba {

void SessionChat::hear(ChatLine line, PersonTag voice) {
  if (voice != 0) {
    std::erase_if(speakers_,
                  [&](const KnownSpeaker& known) { return known.voice == voice && known.name == line.name; });
    speakers_.push_front({line.name, voice});
    if (speakers_.size() > max_known_speakers) speakers_.pop_back();
  }
  if (!is_muted(voice)) lines_.push(std::move(line));
}

void SessionChat::set_muted(PersonTag voice, bool muted) {
  if (!muted) muted_.erase(voice);
  if (muted && voice != 0 && muted_.size() < max_muted) muted_.insert(voice);
}

bool SessionChat::follow_command(std::string_view typed) {
  const std::optional<TypedCommand> command = TypedCommand::find_in(typed);
  if (!command || (!same_name(command->word, "mute") && !same_name(command->word, "unmute"))) return false;
  const bool mutes = same_name(command->word, "mute");
  const auto speaker = std::ranges::find_if(
      speakers_, [&](const KnownSpeaker& known) { return same_name(known.name, command->rest); });
  if (speaker == speakers_.end()) {
    notify("Nobody of that name has spoken. The menu has everyone under People.");
    return true;
  }
  set_muted(speaker->voice, mutes);
  notify((mutes ? "You no longer hear " : "You hear ") + speaker->name + (mutes ? "." : " again."));
  return true;
}

}  // namespace mastaba
