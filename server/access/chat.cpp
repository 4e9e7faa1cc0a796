#include "server/access/chat.hpp"

#include "text/unicode/user_text.hpp"

namespace mastaba {

std::optional<ChatLine> Chat::hear(Speaker& speaker, std::string_view typed, Tick now) {
  if (!speaker.lines.take(now) || !by_address_.of(speaker.address).take(now) || !in_room_.take(now))
    return std::nullopt;
  return ChatLine{speaker.name, clean_text(typed, ChatLine::max_text_bytes), speaker.spectator};
}

}  // namespace mastaba
